import { en } from "../en.js";
import { nb } from "../nb.js";
import { strings as english } from "./table.en.js";
import { strings as norwegian } from "./table.nb.js";

Object.assign(en, english);
Object.assign(nb, norwegian);

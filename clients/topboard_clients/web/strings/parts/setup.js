import { en } from "../en.js";
import { nb } from "../nb.js";
import { strings as english } from "./setup.en.js";
import { strings as norwegian } from "./setup.nb.js";

Object.assign(en, english);
Object.assign(nb, norwegian);

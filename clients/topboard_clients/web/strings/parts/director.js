import { en } from "../en.js";
import { nb } from "../nb.js";
import { strings as english } from "./director.en.js";
import { strings as norwegian } from "./director.nb.js";

Object.assign(en, english);
Object.assign(nb, norwegian);

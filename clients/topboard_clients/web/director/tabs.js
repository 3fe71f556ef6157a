// The tabs of an event that is being played.

import { ATTENTION_PAGES } from "./attention.js";
import { drawTab } from "./draw.js";
import { fieldTab } from "./field.js";
import { historyTab } from "./history.js";
import { matchesTab } from "./matches.js";
import { rankingTab } from "./ranking.js";
import { resultsTab } from "./results.js";
import { roomTab } from "./room.js";

export const ALWAYS_WATCHED = [...ATTENTION_PAGES, "director/draft", "director/presence"];

export const playTabs = [roomTab, resultsTab, matchesTab, drawTab, fieldTab, rankingTab, historyTab];

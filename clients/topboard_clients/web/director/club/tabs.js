// The tabs with no event open. An evening needs only the first.

import { homeView } from "../setup/home.js";
import { permanentCardsView } from "./cards.js";
import { peopleView } from "./people.js";
import { publishingView } from "./publishing.js";
import { seriesView } from "./series.js";
import { clubView } from "./settings.js";
import { staffView } from "./staff.js";

/** @type {import("../tabs.js").Tab[]} */
export const CLUB_TABS = [
  { id: "events", views: [{ id: "events", pages: () => [], draw: homeView }] },
  { id: "people", views: [peopleView] },
  { id: "series", views: [seriesView] },
  { id: "club", views: [clubView, publishingView, staffView, permanentCardsView] },
];

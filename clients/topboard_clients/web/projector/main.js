// The ranking.

import { h } from "../shared/dom.js";
import { namesOf, placesOf } from "../shared/entrants.js";
import { formatNumber, t } from "../shared/language.js";
import { show } from "../shared/screen.js";

show((line) => {
  const pages = Array.from({ length: line.pages["ranking/1"]?.pages ?? 1 }, (_, at) => `ranking/${at + 1}`);
  line.watch(["names", ...pages]);
  const rows = pages
    .flatMap((page) => placesOf(line.pages[page]))
    .map((place) =>
      h(
        "tr",
        { key: place.id },
        h("td", null, place.rank, place.shared && "="),
        h("td", null, place.id),
        h("td", null, namesOf(line.pages.names, [place.id])),
        h("td", null, formatNumber(place.percent ?? place.score)),
      ),
    );
  const headings = ["place", "number", "names", "score"].map((key) => h("th", null, t(key)));
  return h("table", null, h("thead", null, h("tr", null, headings)), h("tbody", null, rows));
});

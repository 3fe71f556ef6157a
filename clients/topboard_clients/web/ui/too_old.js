// Tells a browser that is too old for the pages so. It is ES5 and no module, so that any browser can run it.
// That keeps it from reading `strings/`. It gives both languages, since the menu that chooses one cannot be drawn.

(function () {
  // These came with Chrome 85, Safari 15 and Firefox 91, in that order. New syntax cannot be tried without `eval`.
  var recent =
    window.Promise && "any" in Promise && "BigInt64Array" in window && "formatRange" in Intl.DateTimeFormat.prototype;
  if (recent) return;

  /** @type {Record<string, string[]>} */
  var WORDS = {
    en: [
      "This browser is too old for Topboard",
      "An iPhone or iPad needs iOS 15 or later. Other devices need Chrome 85, Firefox 91, Safari 15 or later.",
      "Update it, or use another device. The director can also type in your results.",
    ],
    nb: [
      "Denne nettleseren er for gammel for Topboard",
      "En iPhone eller iPad må ha iOS 15 eller nyere. Andre enheter må ha Chrome 85, Firefox 91, Safari 15 eller nyere.",
      "Oppdater den, eller bruk en annen enhet. Turneringslederen kan også taste inn resultatene deres.",
    ],
  };
  var notice = document.createElement("div");
  notice.className = "cannot-run";
  notice.setAttribute("role", "alert");
  (/^(nb|nn|no)\b/.test(navigator.language) ? ["nb", "en"] : ["en", "nb"]).forEach(function (language) {
    WORDS[language].forEach(function (text, at) {
      var line = notice.appendChild(document.createElement(at ? "p" : "h1"));
      line.lang = language;
      line.textContent = text;
    });
  });
  document.body.appendChild(notice);
  if (window.stop) window.stop(); // or a page that half works would draw over the notice
})();

// Tells a browser that is older than Safari 15 or Chrome 90 why there is no game. This is a classic
// script in the oldest syntax, and has its three languages with it, because nothing else may load.

(function () {
  /** @type {Record<string, string>} */
  var TEXTS = {
    en: "This browser is too old for the game. Update it, or open the link on another phone or a computer. The game needs an iPhone with iOS 15, or Chrome 90, or anything newer.",
    ru: "Этот браузер слишком старый для игры. Обновите его или откройте ссылку на другом телефоне или на компьютере. Нужен iPhone с iOS 15, или Chrome 90, или что-то новее.",
    uk: "Цей браузер застарий для гри. Оновіть його або відкрийте посилання на іншому телефоні чи на комп’ютері. Потрібен iPhone з iOS 15, або Chrome 90, або щось новіше.",
  };

  // A listener's `signal` came with exactly these two releases.
  var recent = false;
  var options = Object.defineProperty({}, "signal", {
    get: function () {
      recent = true;
      return undefined;
    },
  });
  window.addEventListener("probe", function () {}, options);
  if (recent) return;

  document.body.textContent = "";
  document.body.style.cssText = "color: #fff; background: #0a2119";
  Object.keys(TEXTS).forEach(function (language) {
    var paragraph = document.body.appendChild(document.createElement("p"));
    paragraph.lang = language;
    paragraph.style.margin = "1.5em";
    paragraph.textContent = TEXTS[language];
  });
})();

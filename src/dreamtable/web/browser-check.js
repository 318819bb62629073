// Tell a browser that cannot run the page why, and stop it trying. This is sent as it is, and has
// to run in any browser at all, so it is written in the oldest JavaScript.

(function () {
  function tooOld() {
    var version = /(?:Chrome|Firefox)\/(\d+)/.exec(navigator.userAgent);
    if (version && Number(version[1]) < 100) return true;
    // Every browser on iOS is its Safari, which has had this since 15.
    return !(window.CSS && CSS.supports("aspect-ratio", "1"));
  }

  function storageBlocked() {
    try {
      [localStorage, sessionStorage].forEach(function (storage) {
        storage.setItem("dreamtable", "");
        storage.removeItem("dreamtable");
      });
      return !navigator.cookieEnabled;
    } catch (error) {
      return true;
    }
  }

  var why = document.getElementById(tooOld() ? "too-old" : storageBlocked() ? "no-storage" : "");
  var app = document.getElementById("app");
  if (!why || !app) return;
  why.hidden = false;
  app.hidden = true;
  window.stop();
})();

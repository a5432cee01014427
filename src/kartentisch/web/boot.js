// Stands in the page itself, and in old JavaScript: it has to run when nothing else does.
(function () {
  var isWaiting = false;

  function show(id) {
    document.getElementById(id).removeAttribute("hidden");
  }

  function knock() {
    var request = new XMLHttpRequest();
    request.open("GET", "healthz");
    request.timeout = 5000;
    request.onloadend = function () {
      if (request.status === 200) location.reload();
      else setTimeout(knock, 2000);
    };
    request.send();
  }

  function stranded() {
    if (!document.getElementById("page").firstChild) show("stranded");
    if (!isWaiting) setTimeout(knock, 2000);
    isWaiting = true;
  }

  if (!window.HTMLDialogElement || !Object.hasOwn) return show("too-old");
  addEventListener("stranded", stranded);
  addEventListener("error", function (event) {
    if (event.target.tagName === "SCRIPT") stranded();
  }, true);
  // The style sheet has come, or failed, before this runs.
  if (!getComputedStyle(document.documentElement).getPropertyValue("--gold")) stranded();
})();

// Says why a page cannot start. It must run where the other scripts cannot, so it is not a module,
// and it keeps to the JavaScript of 2015.

{
  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @param {string} id */
  const show = (id) => {
    const notice = element(id);
    notice.hidden = false;
    /** @type {HTMLElement} */ (notice.lastElementChild).onclick = () => {
      notice.hidden = true;
    };
  };

  // Each is the newest feature that the pages need of one browser. base.html names the versions.
  const isSupported = () => {
    try {
      // biome-ignore lint/complexity/useRegexLiterals: an old Safari could not parse the literal
      new RegExp("(?<!Safari)");
    } catch (_error) {
      return false;
    }
    const inFirefox = "selector(:has(*))";
    const inChrome = "(grid-template-columns: subgrid)";
    return CSS.supports(inFirefox) && CSS.supports(inChrome);
  };

  /** @param {Event} event */
  const tellFailure = (event) => {
    const { target } = event;
    const isThrown = event instanceof ErrorEvent && event.error;
    if (!isThrown && !(target instanceof HTMLScriptElement)) return;
    element("script-error-cause").textContent = isThrown ? event.message : "";
    show("script-error");
  };

  // Capturing also catches the error of a script that could not be fetched, which does not bubble.
  if (isSupported()) window.addEventListener("error", tellFailure, true);
  else show("old-browser");
}

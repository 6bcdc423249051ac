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

  // For each browser, test the newest feature that the pages need. base.html names the versions.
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

  /** @param {unknown} cause */
  const tellError = (cause) => {
    element("script-error-cause").textContent = String(cause);
    show("script-error");
  };

  /** @param {ErrorEvent} event */
  const onError = (event) => {
    if (event.error) tellError(event.error);
    else if (event.target instanceof HTMLScriptElement) tellError(event.target.src);
  };

  if (isSupported()) {
    // Capturing also catches a script that could not be fetched, whose event does not bubble.
    window.addEventListener("error", onError, true);
    window.addEventListener("unhandledrejection", (event) => tellError(event.reason));
  } else {
    show("old-browser");
  }
}

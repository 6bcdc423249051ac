// Under the pseudo-language, reports each word that a page shows without its mark, and then takes
// the marks out, so that a test sees plain English. page_words.py fills in MARKS.

(({ lang, mark, open, close, prefix }) => {
  const ATTRIBUTES = ["title", "aria-label", "aria-description", "alt", "placeholder", "label"];
  const NOT_OURS = '[translate="no"], code, kbd, pre';
  const NOT_SHOWN = "script, style, noscript, textarea";
  const VERBATIM = new RegExp(`${open}[^${open}${close}]*${close}`, "g");
  const UNMARKED = new RegExp(`(?<!\\w)[A-Za-z]{2,}(?![\\w${mark}])`, "g");
  const ANY_MARK = new RegExp(`[${mark}${open}${close}]`, "g");
  const report = (kind, text, words) => console.debug(prefix + JSON.stringify([kind, text, words]));
  // What each text or attribute was left holding. One that is only moved is not read again.
  const plain = new WeakMap();

  function read(node, element) {
    const text = node.nodeValue;
    if (!element || plain.get(node) === text) return;
    if (node instanceof Text && element.closest(NOT_SHOWN)) return;
    const stripped = text.replace(ANY_MARK, "");
    let own = element.closest(NOT_OURS) ? "" : text;
    while (own.search(VERBATIM) >= 0) own = own.replace(VERBATIM, " ");
    const words = own.match(UNMARKED);
    if (words) report("shown", stripped, words);
    plain.set(node, stripped);
    if (stripped !== text) node.nodeValue = stripped;
  }

  function readAll(node) {
    if (node instanceof Text) read(node, node.parentElement);
    for (const attribute of node.attributes ?? []) {
      if (ATTRIBUTES.includes(attribute.name)) read(attribute, node);
    }
    for (const child of node.childNodes) readAll(child);
  }

  function watch() {
    if (document.readyState !== "interactive") return;
    readAll(document);
    new MutationObserver((changes) => {
      for (const { type, target, addedNodes } of changes) {
        for (const node of type === "childList" ? addedNodes : [target]) readAll(node);
      }
    }).observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ATTRIBUTES,
    });
  }

  if (navigator.language !== lang) return;
  document.addEventListener("readystatechange", watch);
  window.addEventListener(
    "input",
    ({ target }) => {
      if (target.matches("textarea, input:not([type=radio], [type=checkbox])")) {
        report("typed", target.value, []);
      }
    },
    true,
  );
  // A page compares what it shows with what it would draw now, and only the latter has marks.
  const markup = Object.getOwnPropertyDescriptor(Element.prototype, "outerHTML").get;
  Object.defineProperty(Element.prototype, "outerHTML", {
    get() {
      return markup.call(this).replace(ANY_MARK, "");
    },
  });
  // The browser's own names of months are in the page's language.
  const marked = (text) => text.replace(/[A-Za-z]+/g, `$&${mark}`);
  const dates = Intl.DateTimeFormat.prototype;
  const format = Object.getOwnPropertyDescriptor(dates, "format").get;
  Object.defineProperty(dates, "format", {
    get() {
      return (date) => marked(format.call(this)(date));
    },
  });
  for (const name of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]) {
    const usual = Date.prototype[name];
    Date.prototype[name] = function (...options) {
      return marked(usual.apply(this, options));
    };
  }
})(MARKS);

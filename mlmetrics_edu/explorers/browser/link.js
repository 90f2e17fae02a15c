// Offers the widget's model to the HTML output that has the same `data-link`.

function initialize({ model }) {
  const id = model.get("_link");
  const links = (window.mlmetricsLinks ??= new Map());
  const announce = () => dispatchEvent(new Event(`mlmetrics-${id}`));
  const gone = () => links.delete(id) && announce();
  links.set(id, model);
  announce();
  // A model is not told when its kernel stops.
  const kernel = model.widget_manager?.kernel;
  kernel?.disposed?.connect(gone);
  kernel?.statusChanged?.connect((_, status) => /dead|restarting/.test(status) && gone());
  return gone;
}

function render({ model, el }) {
  el.append(document.createRange().createContextualFragment(model.get("_html")));
}

export default { initialize, render };

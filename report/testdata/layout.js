// Runs in a page of the report, and gives what is wrong with its layout.
(() => {
  /** @type {string[]} */
  const faults = [];
  /** @param {string} selector */
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  /**
   * @param {Element} inner
   * @param {Element | null} outer
   */
  const sticksOut = (inner, outer) => {
    const [a, b] = [inner, outer ?? inner].map((e) => e.getBoundingClientRect());
    return a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 1 || a.bottom > b.bottom + 1;
  };

  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push(`the page is ${page.scrollWidth - page.clientWidth} pixels too wide`);
  for (const figure of visible("figure")) {
    const charts = [...figure.querySelectorAll("svg")].filter((svg) => svg.checkVisibility());
    const title = figure.querySelector("h3")?.textContent;
    if (charts.length !== 1) faults.push(`${title} is shown ${charts.length} times`);
    for (const chart of charts) {
      if (sticksOut(chart, figure)) faults.push(`${title} is cut off`);
      const scale = chart.getBoundingClientRect().width / chart.viewBox.baseVal.width;
      for (const text of chart.querySelectorAll("text")) {
        const size = scale * parseFloat(text.style.fontSize);
        if (text.textContent && sticksOut(text, chart)) faults.push(`${title}: "${text.textContent}" is cut off`);
        if (!(size >= 10.95)) faults.push(`${title}: "${text.textContent}" is ${size} pixels high`);
      }
    }
  }
  for (const field of visible("#inputs input, #inputs select")) {
    if (sticksOut(field, field.closest("form"))) faults.push(`the form hides ${field.parentElement?.firstChild?.textContent}`);
  }
  return faults;
})();

// The timeline: a strip for each life, and what `learn why` says of the chosen moment.

/**
 * @typedef {{time: number, action: number, strays?: boolean, node: number, example: string, why: number[]}} Beat
 *   A moment at which something changes. `why` lists texts.
 * @typedef {{label: string, span: string, end: number, beats: Beat[]}} Strip
 * @typedef {{side: number, actions: {name: string, colour: string}[], texts: string[], strips: Strip[]}} TimelineData
 *   A text is a sentence or, if it has tabs, the cells of a row.
 */

class Timeline {
  /**
   * @param {TimelineData} timeline
   * @param {(beat: Beat, by: HTMLElement) => void} chosen is told each moment that the reader chooses
   */
  constructor(timeline, chosen) {
    this.data = timeline;
    this.chosen = chosen;
    this.at = { strip: 0, beat: 0 };
    this.cursor = element("span", "cursor");
    this.tracks = timeline.strips.map((strip, i) => this.draw(strip, i));
    this.tracks[0].tabIndex = 0;
    for (const [i, { name }] of timeline.actions.entries()) {
      byId("legend").append(element("li", "", this.paint(element("span", "sample"), i), ` ${name}`));
    }
    for (const button of all(document, "[data-step]")) {
      button.addEventListener("click", () => this.press(button.dataset.step ?? "", button));
    }
  }

  /**
   * @param {HTMLElement} block
   * @param {number} action
   */
  paint(block, action) {
    block.title = this.data.actions[action].name;
    block.style.background = this.data.actions[action].colour;
    return block;
  }

  /**
   * @param {Strip} strip
   * @returns {number[]} where each beat begins, and the last one ends, from 0 to 1
   */
  edges({ beats, end }) {
    const length = end - beats[0].time;
    return [...beats.map(({ time }, i) => (length > 0 ? (time - beats[0].time) / length : i / beats.length)), 1];
  }

  /**
   * @param {Strip} strip
   * @param {number} index
   */
  draw(strip, index) {
    const edges = this.edges(strip);
    const track = element("div", "track");
    strip.beats.forEach(({ action, strays }, i) => {
      const block = this.paint(element("span", strays ? "beat stray" : "beat"), action);
      Object.assign(block.style, { left: `${100 * edges[i]}%`, width: `${100 * (edges[i + 1] - edges[i])}%` });
      track.append(block);
    });
    const range = { ariaValueMin: "1", ariaValueNow: "1", ariaValueMax: String(strip.beats.length) };
    Object.assign(track, { tabIndex: -1, role: "slider", ariaLabel: `${strip.label}, ${strip.span}`, ...range });
    /** @param {MouseEvent} event */
    const point = ({ clientX }) => {
      const { left, width } = track.getBoundingClientRect();
      const after = edges.findIndex((edge) => edge > (clientX - left) / width);
      this.choose(index, after < 0 ? Infinity : after - 1);
    };
    track.addEventListener("click", point);
    track.addEventListener("pointermove", (event) => {
      if (event.buttons === 1) point(event);
    });
    track.addEventListener("keydown", (event) => {
      if (!event.altKey && !event.ctrlKey && !event.metaKey && this.press(event.key)) event.preventDefault();
    });
    const label = element("p", "quiet", element("span", "", strip.label), element("span", "", strip.span));
    byId("strips").append(element("div", "strip", label, track));
    return track;
  }

  /**
   * @param {string} key
   * @param {HTMLElement} [button] stands for the key, and keeps the focus
   * @returns {boolean} whether the key does anything
   */
  press(key, button) {
    const { strip, beat } = this.at;
    const step = this.cursor.isConnected ? 1 : 0;
    /** @type {Record<string, () => void>} */
    const moves = {
      ArrowLeft: () => this.choose(strip, beat - step, button),
      ArrowRight: () => this.choose(strip, beat + step, button),
      ArrowUp: () => this.choose(Math.max(strip - 1, 0), 0),
      ArrowDown: () => this.choose(Math.min(strip + step, this.tracks.length - 1), 0),
      Home: () => this.choose(strip, 0),
      End: () => this.choose(strip, Infinity),
      PageUp: () => this.seekStray(-1, button),
      PageDown: () => this.seekStray(1, button),
      Enter: () => {
        this.choose(strip, beat, button);
        goTo(panes[this.data.side].end);
      },
    };
    moves[key]?.();
    return key in moves;
  }

  /**
   * Goes to where play next begins to stray, through all strips and round again.
   * @param {number} direction 1 or -1
   * @param {HTMLElement} [button]
   */
  seekStray(direction, button) {
    const starts = this.data.strips.flatMap(({ beats }, strip) => {
      return beats.flatMap(({ strays }, beat) => (strays && !beats[beat - 1]?.strays ? [{ strip, beat }] : []));
    });
    if (direction < 0) starts.reverse();
    const next = starts.find(({ strip, beat }) => direction * (strip - this.at.strip || beat - this.at.beat) > 0);
    const { strip, beat } = next ?? starts[0] ?? this.at;
    this.choose(strip, beat, button);
  }

  /**
   * @param {number} strip
   * @param {number} beat is kept within the strip
   * @param {HTMLElement} [button] keeps the focus, which otherwise goes to the strip
   */
  choose(strip, beat, button) {
    const [{ beats }, track] = [this.data.strips[strip], this.tracks[strip]];
    this.at = { strip, beat: Math.max(0, Math.min(beat, beats.length - 1)) };
    const moment = beats[this.at.beat];
    const texts = moment.why.map((text) => this.data.texts[text]);
    for (const each of this.tracks) each.tabIndex = each === track ? 0 : -1;
    Object.assign(track, { ariaValueNow: String(this.at.beat + 1), ariaValueText: texts[0] });
    track.children[this.at.beat].append(this.cursor);
    if (!button) track.focus();
    const [box, row] = [byId("strips"), track.parentElement ?? track].map((part) => part.getBoundingClientRect());
    byId("strips").scrollTop += Math.min(row.top - box.top, 0) + Math.max(row.bottom - box.bottom, 0);
    byId("why").replaceChildren(...texts.map((text) => {
      const cells = text.split("\t");
      if (cells.length === 1) return element("p", "", text);
      return element("p", "cells", ...cells.map((cell) => element("span", "", cell)));
    }));
    byId("why").classList.toggle("strays", moment.strays === true);
    byId("why").scrollTop = 0;
    this.chosen(moment, button ?? track);
  }

  /** Takes the mark off the chosen moment, once the trees show something else. */
  leave() {
    if (!this.cursor.isConnected) return;
    this.cursor.remove();
    byId("why").replaceChildren();
  }
}

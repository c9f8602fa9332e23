// Steps through replays. frames.c explains their form. A rectangle with
// data-piece="COLUMN ROW COLUMNS ROWS" is a tile: it slides, and can show a piece of a picture.

/**
 * @typedef {object} Replay
 * @property {string} title
 * @property {boolean} drawn whether its frames are SVG, not text
 * @property {string[]} lines
 * @property {(number | [number, number])[][]} frames
 * @property {string[]} captions
 */

const SVG = "http://www.w3.org/2000/svg";
const SLOWEST_STEP = 600;
const FASTEST_STEP = 30;
const LONGEST_PLAY = 25000;

/**
 * Each frame as its lines' numbers.
 * @param {Replay} replay
 * @returns {number[][]}
 */
function unpack(replay) {
    /** @type {number[]} */
    let before = [];
    return replay.frames.map((parts) => {
        before = parts.flatMap((part) =>
            typeof part === "number" ? part : before.slice(part[0], part[0] + part[1]));
        return before;
    });
}

/**
 * @param {Element} board
 * @returns {SVGRectElement[]}
 */
function tilesOf(board) {
    return Array.from(board.querySelectorAll("rect")).filter((rect) => rect.dataset.piece);
}

/**
 * Puts a tile in a group with its label, or with its piece of the picture in place of that.
 * @param {SVGRectElement} tile
 * @param {string} picture a URL, or ""
 * @returns {SVGGElement}
 */
function dress(tile, picture) {
    const group = document.createElementNS(SVG, "g");
    const next = tile.nextElementSibling;
    const label = next && next.localName === "text" ? [next] : [];
    tile.before(group);
    group.append(tile, ...label);
    if (picture) {
        const [column, row, columns, rows] = String(tile.dataset.piece).split(" ");
        const piece = document.createElementNS(SVG, "svg");
        const image = document.createElementNS(SVG, "image");
        for (const name of ["x", "y", "width", "height"]) {
            piece.setAttribute(name, String(tile.getAttribute(name)));
        }
        piece.setAttribute("viewBox", `${column} ${row} 1 1`);
        image.setAttribute("width", columns);
        image.setAttribute("height", rows);
        image.setAttribute("preserveAspectRatio", "xMidYMid slice");
        image.setAttribute("href", picture);
        piece.append(image);
        group.replaceChildren(tile, piece);
    }
    return group;
}

class Viewer {
    /** @param {HTMLElement} root */
    constructor(root) {
        /** @param {string} selector */
        const part = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
        /** @type {Replay[]} */
        this.replays = JSON.parse(String(part("script").textContent));
        this.choice = /** @type {HTMLSelectElement} */ (part("select"));
        this.slider = /** @type {HTMLInputElement} */ (part("[type=range]"));
        this.board = part(".board");
        this.caption = part(".caption");
        this.playButton = part("[data-action=play]");
        this.pictureLabel = part(".picture");
        this.replay = this.replays[0];
        /** @type {number[][]} */
        this.frames = [];
        this.step = 0;
        this.timer = 0;
        this.picture = "";

        this.choice.append(...this.replays.map((replay) => new Option(replay.title)));
        this.choice.addEventListener("change", () => this.load());
        this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
        root.querySelectorAll("button").forEach((button) => {
            button.addEventListener("click", () => this.act(String(button.dataset.action)));
        });
        root.addEventListener("keydown", (event) => this.press(event));
        const file = /** @type {HTMLInputElement} */ (part("[type=file]"));
        file.addEventListener("change", () => this.usePicture(file.files ? file.files[0] : undefined));
        this.load();
    }

    /** @returns {void} */
    load() {
        this.replay = this.replays[this.choice.selectedIndex];
        this.frames = unpack(this.replay);
        this.slider.max = String(this.frames.length - 1);
        this.board.replaceChildren();
        this.jump(0);
        this.pictureLabel.hidden = tilesOf(this.board).length === 0;
    }

    /**
     * @param {File | undefined} file
     * @returns {void}
     */
    usePicture(file) {
        URL.revokeObjectURL(this.picture);
        this.picture = file ? URL.createObjectURL(file) : "";
        this.show(this.step);
    }

    /** @returns {number} milliseconds */
    pace() {
        return Math.max(FASTEST_STEP, Math.min(SLOWEST_STEP, LONGEST_PLAY / this.frames.length));
    }

    /**
     * @param {number} wanted
     * @returns {void}
     */
    show(wanted) {
        const step = Math.max(0, Math.min(wanted, this.frames.length - 1));
        const slides = Math.abs(step - this.step) === 1 &&
            !matchMedia("(prefers-reduced-motion: reduce)").matches;
        const before = new Map(tilesOf(this.board).map((tile) =>
            [tile.dataset.piece, [tile.x.baseVal.value, tile.y.baseVal.value]]));
        const text = this.frames[step].map((line) => this.replay.lines[line]).join("\n");
        if (this.replay.drawn) {
            this.board.innerHTML = text;
        } else {
            this.board.replaceChildren(Object.assign(document.createElement("pre"), { textContent: text }));
        }
        for (const tile of tilesOf(this.board)) {
            const group = dress(tile, this.picture);
            const [x, y] = [tile.x.baseVal.value, tile.y.baseVal.value];
            const [oldX, oldY] = before.get(tile.dataset.piece) || [x, y];
            if (slides && (oldX !== x || oldY !== y)) {
                group.animate({ transform: [`translate(${oldX - x}px, ${oldY - y}px)`, "none"] },
                    { duration: Math.min(this.pace(), 200), easing: "ease-out" });
            }
        }
        this.step = step;
        this.slider.value = String(step);
        this.caption.textContent = this.replay.captions[step];
    }

    /**
     * Stops playing, and shows a step.
     * @param {number} step
     * @returns {void}
     */
    jump(step) {
        clearInterval(this.timer);
        this.timer = 0;
        this.playButton.textContent = "Play";
        this.show(step);
    }

    /** @returns {void} */
    play() {
        const last = this.frames.length - 1;
        this.show(this.step === last ? 0 : this.step);
        this.playButton.textContent = "Pause";
        this.timer = window.setInterval(
            () => (this.step + 1 < last ? this.show(this.step + 1) : this.jump(last)), this.pace());
    }

    /**
     * @param {string} action
     * @returns {void}
     */
    act(action) {
        /** @type {Record<string, number>} */
        const steps = {
            first: 0, back: this.step - 1, play: this.step, next: this.step + 1, last: Infinity,
        };
        if (action === "play" && this.timer === 0) {
            this.play();
        } else {
            this.jump(steps[action]);
        }
    }

    /**
     * The list keeps its own keys, and so do the buttons their Space.
     * @param {KeyboardEvent} event
     * @returns {void}
     */
    press(event) {
        /** @type {Record<string, string>} */
        const actions = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" };
        const target = /** @type {Element} */ (event.target);
        const taken = target === this.choice || event.altKey || event.ctrlKey || event.metaKey ||
            (event.key === " " && target.matches("button, [type=file]"));
        if (!taken && event.key in actions) {
            event.preventDefault();
            this.act(actions[event.key]);
        }
    }
}

document.querySelectorAll("div").forEach((root) => root.matches(".replay") && new Viewer(root));

package browser

// findOverlaps measures each line of each text, less what its ancestors clip.
const findOverlaps = `(() => {
	const shared = (a, b) => ({left: Math.max(a.left, b.left), right: Math.min(a.right, b.right), top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom)});
	const clips = new Map([[document.body, {left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity}]]);
	const clipOf = (element) => {
		if (!clips.has(element)) {
			const style = getComputedStyle(element), outer = clipOf(element.parentElement);
			const clip = style.overflowX === "visible" ? outer : shared(outer, element.getBoundingClientRect());
			clips.set(element, style.display === "none" ? {...clip, right: -Infinity} : clip); // What a hidden group of SVG holds is still laid out.
		}
		return clips.get(element);
	};
	const boxes = [], range = document.createRange();
	const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
	while (texts.nextNode()) {
		const node = texts.currentNode, text = node.data.trim();
		if (!text || !node.parentElement.checkVisibility({opacityProperty: true, visibilityProperty: true})) continue;
		range.selectNodeContents(node);
		for (const {left, right, top, bottom, height} of range.getClientRects()) {
			// A line's box is taller than its letters, and may touch the next line's.
			const box = shared({left, right, top: top + height / 4, bottom: bottom - height / 4}, clipOf(node.parentElement));
			if (box.right - box.left > 1 && box.bottom - box.top > 1) boxes.push({text, ...box});
		}
	}
	boxes.sort((a, b) => a.top - b.top);
	const found = [];
	boxes.forEach((a, i) => {
		for (let j = i + 1; j < boxes.length && boxes[j].top < a.bottom; j++) {
			const b = boxes[j];
			if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1) found.push(a.text.slice(0, 40) + " | " + b.text.slice(0, 40));
		}
	});
	return found;
})()`

// Overlaps returns the pairs of texts that are printed over each other on the open page.
func (t *Tab) Overlaps() []string {
	t.tb.Helper()
	return Eval[[]string](t, findOverlaps)
}

package browser

// findOverlaps measures each line of each text, less what its ancestors clip.
const findOverlaps = `(() => {
	const boxes = [];
	const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
	while (texts.nextNode()) {
		const node = texts.currentNode, text = node.data.trim();
		if (!text || !node.parentElement.checkVisibility({opacityProperty: true, visibilityProperty: true})) continue;
		const range = document.createRange();
		range.selectNodeContents(node);
		for (const line of range.getClientRects()) {
			// A line's box is taller than its letters, and may touch the next line's.
			const box = {text, left: line.left, right: line.right, top: line.top + line.height / 4, bottom: line.bottom - line.height / 4};
			for (let outer = node.parentElement; outer !== document.body; outer = outer.parentElement) {
				const style = getComputedStyle(outer);
				if (style.display === "none") box.right = -Infinity; // What a hidden group of SVG holds is still laid out.
				if (style.overflowX === "visible") continue;
				const clip = outer.getBoundingClientRect();
				box.left = Math.max(box.left, clip.left), box.right = Math.min(box.right, clip.right);
				box.top = Math.max(box.top, clip.top), box.bottom = Math.min(box.bottom, clip.bottom);
			}
			if (box.right - box.left > 1 && box.bottom - box.top > 1) boxes.push(box);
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

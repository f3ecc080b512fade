// Package words puts into English what package compare finds: the sentences,
// warnings and notes of diffs, effects, histories and picks. Pages, terminals,
// Markdown and JSON all say the same, as they all ask here.
//
// It imports compare and shared packages.
package words

// Package output writes a site to a folder, which may also hold files that are
// not the site's.
//
// [Write] works in three steps, under a lock:
//
//  1. Every file is rendered and compared with what is there. Those that differ
//     go to a hidden staging folder. A failure here changes nothing.
//  2. The new paths are added to the manifest, the list of what builds wrote.
//     Then the staged files are renamed into place, a new folder as a whole.
//  3. Listed files that the site no longer has are deleted, and then unlisted.
//
// So whenever the process dies, every file is whole and the manifest covers all
// that was written, which lets the next build finish the job. Nothing is synced:
// a site is cheaper to build again than to protect from a power cut.
//
// It imports diag.
package output

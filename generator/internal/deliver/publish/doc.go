// Package publish copies a built site to a git branch or an S3 bucket.
//
// Every publish goes the same way:
//
//  1. [Read] lists and hashes the built files.
//  2. The target is surveyed: what it holds, and what its manifest says that
//     earlier publishes wrote.
//  3. The two make a [Plan]. A dry run stops here.
//  4. The plan is applied, in an order that keeps the live site whole.
//
// The manifest only nominates files for deletion. Each must also carry proof
// of its own, a commit or a mark on the object, that a publish wrote it.
package publish

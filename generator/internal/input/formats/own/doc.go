// Package own reads a table or JSON that no reader knows, as a [Rule] describes it.
package own

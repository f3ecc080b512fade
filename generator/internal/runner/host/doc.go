// Package host describes the machine that this program runs on, and reads the
// state of its GPUs and processors. It records no name, serial number or address.
package host

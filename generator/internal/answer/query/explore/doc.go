// Package explore writes the data with which the explore page answers any query
// in the browser.
package explore

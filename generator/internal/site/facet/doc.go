// Package facet groups a site's runs by model, hardware and engine, for their pages
// and for the filters of the home page.
package facet

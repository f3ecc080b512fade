package generator

import (
	"context"

	"benchsite/generator/internal/catalog"
)

// RunIDs returns, in order, the ids of the runs that can be read in a site's folder.
func RunIDs(ctx context.Context, site string) ([]string, error) {
	found, err := catalog.Load(ctx, catalog.Options{Site: site})
	if err != nil {
		return nil, err
	}
	return found.IDs(), nil
}

package overview

import (
	"cmp"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/config"
)

// Configured returns the panels of each of the owner's own tables or, without any,
// of the one that the data suggests.
func Configured(data *query.Data, settings config.Config) ([][]*query.Table, error) {
	if len(settings.Tables) == 0 {
		panels, err := Tables(data, query.Query{})
		return [][]*query.Table{panels}, err
	}
	all := make([][]*query.Table, len(settings.Tables))
	for i, own := range settings.Tables {
		q, err := query.ParseText(own.Query)
		if q.Title = cmp.Or(own.Title, q.Title); err == nil {
			all[i], err = Tables(data, q)
		}
		if err != nil {
			return nil, &diag.Problem{File: config.FileName, Line: own.Line, What: "[[table]]: " + err.Error()}
		}
	}
	return all, nil
}

package output

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
)

// Changes are what [Write] would do to a folder.
type Changes struct {
	Add, Change, Remove []string
	Unchanged           int
}

// Preview renders files and compares them with dir as [Write] does, and leaves
// dir as it is.
func Preview(ctx context.Context, dir string, files []File) (Changes, error) {
	plan, err := newPlan(files)
	if err != nil {
		return Changes{}, err
	}
	u := &update{dir: dir, plan: plan, outcomes: make([]outcome, len(files)), folders: map[string]*folder{}, dryRun: true}
	if u.root, err = os.OpenRoot(dir); err == nil {
		defer u.root.Close()
		if err := u.readManifest(); err != nil {
			return Changes{}, err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return Changes{}, fileProblem(dir, err)
	}
	for _, name := range plan.folders {
		u.folders[name] = u.newFolder(name)
	}
	if err := u.stageAll(ctx, nil); err != nil {
		return Changes{}, err
	}
	return u.changes(), nil
}

func (u *update) changes() Changes {
	isOurs := func(name string) bool {
		info, err := os.Lstat(u.final(name))
		return u.owned[name] && err == nil && info.Mode().IsRegular() && u.realFolder(path.Dir(name)) == path.Dir(name)
	}
	var c Changes
	for i, file := range u.plan.files {
		switch {
		case u.outcomes[i] != changed:
			c.Unchanged++
		case isOurs(file.Path):
			c.Change = append(c.Change, file.Path)
		default:
			c.Add = append(c.Add, file.Path)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(u.owned)) {
		if !u.plan.hasFile(name) && isOurs(name) {
			c.Remove = append(c.Remove, name)
		}
	}
	return c
}

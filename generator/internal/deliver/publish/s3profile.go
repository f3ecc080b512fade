package publish

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gopkg.in/ini.v1"
)

// A profile is what the AWS files say beyond keys, which is all that the S3
// library reads of them.
type profile struct {
	name     string
	found    bool
	role     bool // whether it assumes one
	endpoint string
}

// readProfile reads the profile in force. Like the AWS tools, it passes over a
// file that it cannot open.
func readProfile() (profile, error) {
	p := profile{name: cmp.Or(os.Getenv("AWS_PROFILE"), "default")}
	home, _ := os.UserHomeDir()
	for _, source := range []struct{ variable, file, prefix string }{
		{"AWS_CONFIG_FILE", "config", "profile "},
		{"AWS_SHARED_CREDENTIALS_FILE", "credentials", ""},
	} {
		path := cmp.Or(os.Getenv(source.variable), filepath.Join(home, ".aws", source.file))
		data, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		file, err := ini.LoadSources(ini.LoadOptions{AllowNestedValues: true}, data)
		if err != nil { // It quotes the line, which may hold a key.
			return p, fmt.Errorf("%s cannot be read; write each line as [SECTION] or NAME = VALUE", path)
		}
		section, err := file.GetSection(source.prefix + p.name)
		if err != nil && p.name == "default" {
			section, err = file.GetSection(p.name)
		}
		if err != nil {
			continue
		}
		services := section
		if name := section.Key("services").String(); name != "" {
			if services, err = file.GetSection("services " + name); err != nil {
				return p, fmt.Errorf("%s has no [services %s], which profile %q names; add it", path, name, p.name)
			}
		}
		p.found, p.role = true, p.role || section.Key("role_arn").String() != ""
		if !section.Key("ignore_configured_endpoint_urls").MustBool() {
			p.endpoint = cmp.Or(s3Endpoint(services), section.Key("endpoint_url").String(), p.endpoint)
		}
	}
	return p, nil
}

// s3Endpoint returns the endpoint_url that is indented under "s3 =".
func s3Endpoint(section *ini.Section) string {
	for _, line := range section.Key("s3").NestedValues() {
		if name, value, _ := strings.Cut(line, "="); strings.TrimSpace(name) == "endpoint_url" {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// checkProfile says why the profile in force cannot be used, given how reading
// its keys failed, if it did. Such a profile must not become another identity.
func checkProfile(failure error) error {
	p, err := readProfile()
	switch {
	case err != nil:
		return err
	case p.role:
		return fmt.Errorf("profile %q cannot be used: benchsite does not assume its role_arn; "+
			`first run eval "$(aws configure export-credentials --format env)"`, p.name)
	case !p.found && os.Getenv("AWS_PROFILE") != "":
		return fmt.Errorf("profile %q cannot be used: the AWS files do not have it; check AWS_PROFILE", p.name)
	case p.found && failure != nil:
		return fmt.Errorf("profile %q cannot be used: %w; mend it, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY", p.name, failure)
	}
	return nil
}

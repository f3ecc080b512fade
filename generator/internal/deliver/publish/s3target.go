package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"

	"benchsite/generator/internal/input/mask"
)

// S3 is a prefix in a bucket of S3-compatible storage.
type S3 struct {
	bucket     string
	prefix     string // "" or ending in a slash
	endpoint   *url.URL
	attempts   int // of each request
	stallLimit time.Duration
}

// ParseS3 reads an address such as "s3://bucket/prefix". An empty endpoint
// means the one in the environment or the AWS profile, or else Amazon's.
func ParseS3(address, endpoint string) (*S3, error) {
	rest, ok := strings.CutPrefix(address, "s3://")
	name, prefix, _ := strings.Cut(rest, "/")
	if !ok || s3utils.CheckValidBucketName(name) != nil || strings.Contains(name, ":") {
		return nil, fmt.Errorf("%q is not a bucket's address; write it like s3://BUCKET/PREFIX", mask.URL(address))
	}
	if prefix = strings.Trim(prefix, "/"); prefix != "" {
		if !publishable(prefix) {
			return nil, fmt.Errorf("%q is not a plain prefix; write it like s3://%s/folder/subfolder", prefix, name)
		}
		prefix += "/"
	}
	if endpoint = cmp.Or(endpoint, os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL")); endpoint == "" {
		p, err := readProfile()
		if err != nil {
			return nil, err
		}
		endpoint = cmp.Or(p.endpoint, "s3.amazonaws.com")
	}
	server, err := parseEndpoint(endpoint)
	if err != nil {
		return nil, err
	}
	return &S3{bucket: name, prefix: prefix, endpoint: server, attempts: 6, stallLimit: stallLimit}, nil
}

func parseEndpoint(endpoint string) (*url.URL, error) {
	if !strings.Contains(endpoint, "://") {
		endpoint = "https://" + endpoint
	}
	if strings.Contains(endpoint, "@") {
		return nil, errors.New("the endpoint holds credentials; put them in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY instead")
	}
	u, err := url.Parse(endpoint)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || strings.Trim(u.Path, "/") != "" || u.RawQuery != "" {
		return nil, fmt.Errorf("%q is not an endpoint; write it like https://HOST:PORT, without the bucket", mask.URL(endpoint))
	}
	return u, nil
}

func (t *S3) String() string { return "s3://" + t.bucket + "/" + t.prefix }

func (t *S3) connect(ctx context.Context) (*bucket, error) {
	keys, err := findCredentials(ctx, credentialSources())
	if err != nil {
		return nil, err
	}
	secure := t.endpoint.Scheme == "https"
	transport, err := minio.DefaultTransport(secure)
	if err != nil {
		return nil, err
	}
	limitStalls(transport, t.stallLimit)
	client, err := minio.New(t.endpoint.Host, &minio.Options{
		Creds:      keys,
		Secure:     secure,
		Transport:  transport,
		Region:     cmp.Or(os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")),
		MaxRetries: t.attempts,
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.endpoint, err)
	}
	return &bucket{t, client}, nil
}

// credentialSources lists where keys are looked for, in order. Only the last,
// the role of the machine or container, is reached over the network.
func credentialSources() []credentials.Provider {
	sources := []credentials.Provider{&credentials.EnvAWS{}, &credentials.EnvMinio{}, &credentials.FileAWSCredentials{}}
	// A profile that was asked for and fails must not become another identity.
	if strings.EqualFold(os.Getenv("AWS_EC2_METADATA_DISABLED"), "true") || os.Getenv("AWS_PROFILE") != "" {
		return sources
	}
	return append(sources, &credentials.IAM{Client: &http.Client{Timeout: 3 * time.Second}})
}

// findCredentials differs from the library's chain in that it says why it
// found nothing, where that one goes on anonymously.
func findCredentials(ctx context.Context, sources []credentials.Provider) (*credentials.Credentials, error) {
	for _, source := range sources {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		keys := credentials.New(source)
		value, err := keys.GetWithContext(nil)
		if _, shared := source.(*credentials.FileAWSCredentials); shared {
			if err := checkProfile(err); err != nil {
				return nil, err
			}
		}
		if err == nil && value.AccessKeyID != "" && value.SecretAccessKey != "" {
			return keys, nil
		}
	}
	return nil, errors.New("no S3 credentials found; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or write them in ~/.aws/credentials")
}

package publish

import (
	"bytes"
	"context"
	"crypto/md5"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"

	"github.com/minio/minio-go/v7"
)

// Each object carries these as metadata. The mark is of its path in the site,
// so a site published inside another's prefix does not pass for part of it.
const (
	markKey   = "Benchsite-Path"
	digestKey = "Benchsite-Md5"
)

func mark(path string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(path)))
}

func etagOf(content []byte) string { return fmt.Sprintf("%x", md5.Sum(content)) }

// A bucket is a connection to an [S3] target. Its paths are relative to the prefix.
type bucket struct {
	*S3
	client *minio.Client
}

type object struct {
	etag string
	size int64
}

func (b *bucket) list(ctx context.Context) (map[string]object, error) {
	objects := map[string]object{}
	for info := range b.client.ListObjectsIter(ctx, b.bucket, minio.ListObjectsOptions{Prefix: b.prefix, Recursive: true}) {
		if info.Err != nil {
			return nil, info.Err
		}
		if path, ok := strings.CutPrefix(info.Key, b.prefix); ok {
			objects[path] = object{info.ETag, info.Size}
		}
	}
	return objects, ctx.Err()
}

// holds asks the server only when the ETag may not be an MD5, as it is not
// in an encrypted bucket.
func (b *bucket) holds(ctx context.Context, stored object, f file) (bool, error) {
	if stored.etag == f.md5 || stored.size != f.size {
		return stored.etag == f.md5, nil
	}
	digest, err := b.metadata(ctx, f.path, digestKey)
	return digest == f.md5, err
}

func (b *bucket) wrote(ctx context.Context, path string) (bool, error) {
	found, err := b.metadata(ctx, path, markKey)
	return found == mark(path), err
}

func (b *bucket) metadata(ctx context.Context, path, key string) (string, error) {
	info, err := b.client.StatObject(ctx, b.bucket, b.prefix+path, minio.StatObjectOptions{})
	if err != nil && minio.ToErrorResponse(err).Code != minio.NoSuchKey {
		return "", fmt.Errorf("reading %s: %w", path, err)
	}
	return info.Metadata.Get("X-Amz-Meta-" + key), nil
}

func (b *bucket) put(ctx context.Context, path string, content []byte) error {
	_, err := b.client.PutObject(ctx, b.bucket, b.prefix+path, bytes.NewReader(content), int64(len(content)), minio.PutObjectOptions{
		ContentType:      contentType(path),
		CacheControl:     cacheControl(path),
		UserMetadata:     map[string]string{markKey: mark(path), digestKey: etagOf(content)},
		SendContentMd5:   true,
		DisableMultipart: true,
		// Not every compatible server decodes a body that is signed in chunks.
		DisableContentSha256: true,
	})
	if err != nil {
		return fmt.Errorf("uploading %s: %w", path, err)
	}
	return nil
}

func (b *bucket) remove(ctx context.Context, path string) error {
	if err := b.client.RemoveObject(ctx, b.bucket, b.prefix+path, minio.RemoveObjectOptions{}); err != nil {
		return fmt.Errorf("deleting %s: %w", path, err)
	}
	return nil
}

// get reads one of the lists that a publish keeps.
func (b *bucket) get(ctx context.Context, path string) ([]byte, error) {
	body, err := b.client.GetObject(ctx, b.bucket, b.prefix+path, minio.GetObjectOptions{})
	if err != nil {
		return nil, err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, maxManifestSize))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return data, nil
}

// explain adds the target and, where one is known, the cure to an error.
func (b *bucket) explain(err error) error {
	response, _ := errors.AsType[minio.ErrorResponse](err)
	var cure string
	switch response.Code {
	case minio.NoSuchBucket:
		cure = "create the bucket, or check its name and --endpoint"
	case "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken":
		cure = "check the credentials and AWS_REGION"
	case minio.AccessDenied:
		cure = "the credentials must allow listing the bucket, and reading, writing and deleting under the prefix"
	}
	if _, unreachable := errors.AsType[*url.Error](err); unreachable && !errors.Is(err, context.Canceled) {
		cure = "check that " + b.endpoint.String() + " is up"
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		cure = b.endpoint.String() + " stopped answering; check it and the network"
	}
	if cure == "" {
		return fmt.Errorf("%s: %w", b, err)
	}
	return fmt.Errorf("%s: %w; %s", b, err, cure)
}

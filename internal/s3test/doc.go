// Package s3test runs a real S3 server, SeaweedFS, on loopback for tests.
package s3test

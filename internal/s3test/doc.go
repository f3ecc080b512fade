// Package s3test runs a real S3 server, SeaweedFS, on loopback for tests.
//
// It imports needs.
package s3test

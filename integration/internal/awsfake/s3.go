package awsfake

import (
	"bytes"
	"cmp"
	"crypto/md5" // S3 ETags and SQS checksums are MD5.
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"time"
)

// Bucket is an S3 bucket. Only its owner and the accounts in SharedWith may use it.
type Bucket struct {
	Name, ARN, Account, Region string
	SharedWith                 []string

	objects map[string]*Object
}

// Object is an S3 object.
type Object struct {
	Body        []byte
	ContentType string
	Modified    time.Time
}

// Bucket adds an empty bucket, or returns the one with that name.
func (r *Region) Bucket(name string) *Bucket {
	f := r.f
	defer f.lock()()
	if f.buckets[name] == nil {
		f.buckets[name] = &Bucket{Name: name, ARN: f.arn("s3", "", "", name), Account: r.Account, Region: r.Name, objects: map[string]*Object{}}
	}
	return f.buckets[name]
}

// PutObject stores an object a day old. A new bucket is made in the hub's home region.
func (f *Fake) PutObject(bucket, key string, body []byte) *Object {
	b := f.Home().Bucket(bucket)
	defer f.lock()()
	b.objects[key] = &Object{Body: slices.Clone(body), Modified: f.Days(-1)}
	return b.objects[key]
}

// Objects gives a bucket's objects by key.
func (f *Fake) Objects(bucket string) map[string]Object {
	defer f.lock()()
	objects := map[string]Object{}
	if b := f.buckets[bucket]; b != nil {
		for key, o := range b.objects {
			objects[key] = *o
		}
	}
	return objects
}

func init() {
	register(service{
		name: "s3", protocol: restXML, global: true, route: routeS3,
		refusals: refusals{
			Deny: {403, "AccessDenied", ""}, Throttle: {503, "SlowDown", ""},
			Error: {500, "InternalError", ""}, regionDisabled: {403, "InvalidAccessKeyId", ""},
		},
		ops: operations{
			"HeadBucket":    inBucket(func(*call, *Bucket) (doc, *apiError) { return doc{}, nil }),
			"ListObjectsV2": inBucket(listObjects), "GetObject": inBucket(getObject), "PutObject": inBucket(putObject),
		},
	})
}

func routeS3(c *call) string {
	bucket, key, _ := strings.Cut(strings.TrimPrefix(c.http.URL.Path, "/"), "/")
	c.params.Set("bucket", bucket)
	c.params.Set("key", key)
	switch {
	case key == "" && c.http.Method == http.MethodHead:
		return "HeadBucket"
	case c.get("list-type") == "2":
		return "ListObjectsV2"
	}
	return c.get("x-id") // the SDK names object operations here
}

func inBucket(op func(*call, *Bucket) (doc, *apiError)) func(*call) (doc, *apiError) {
	return func(c *call) (doc, *apiError) {
		b := c.f.buckets[c.get("bucket")]
		if b == nil {
			return nil, &apiError{404, "NoSuchBucket", "The specified bucket does not exist"}
		}
		c.header.Set("X-Amz-Bucket-Region", b.Region)
		if b.Region != c.region {
			return nil, &apiError{301, "PermanentRedirect", "The bucket must be addressed in " + b.Region}
		}
		owner := cmp.Or(c.http.Header.Get("X-Amz-Expected-Bucket-Owner"), b.Account)
		if owner != b.Account || c.account != b.Account && !slices.Contains(b.SharedWith, c.account) {
			return nil, c.refusal(Deny)
		}
		return op(c, b)
	}
}

func md5Hex(data []byte) string { return fmt.Sprintf("%x", md5.Sum(data)) } // See the import.

func (o *Object) etag() string { return `"` + md5Hex(o.Body) + `"` }

func listObjects(c *call, b *Bucket) (doc, *apiError) {
	prefix, delimiter, entries, last := c.get("prefix"), c.get("delimiter"), []doc{}, ""
	for _, key := range slices.Sorted(maps.Keys(b.objects)) {
		rest, ok := strings.CutPrefix(key, prefix)
		if !ok || key <= c.get("start-after") {
			continue
		}
		if folder, _, nested := strings.Cut(rest, delimiter); !nested || delimiter == "" {
			o := b.objects[key]
			entries = append(entries, doc{"Key": key, "Size": len(o.Body), "ETag": o.etag(), "LastModified": o.Modified, "StorageClass": "STANDARD"})
		} else if folder = prefix + folder + delimiter; folder != last {
			entries, last = append(entries, doc{"Prefix": folder}), folder
		}
	}
	out, err := page(c, paging{"max-keys", "continuation-token", "NextContinuationToken", 1000, 0}, "Contents", entries)
	if err != nil {
		return nil, err
	}
	entries, _ = out["Contents"].([]doc)
	out["Contents"] = where(entries, func(e doc) bool { return e["Key"] != nil })
	out["CommonPrefixes"] = where(entries, func(e doc) bool { return e["Key"] == nil })
	out["Name"], out["KeyCount"], out["IsTruncated"] = b.Name, len(entries), out["NextContinuationToken"] != nil
	return doc{"ListBucketResult": out}, nil
}

var preconditionFailed = &apiError{412, "PreconditionFailed", "At least one of the preconditions did not hold"}

func getObject(c *call, b *Bucket) (doc, *apiError) {
	o := b.objects[c.get("key")]
	if o == nil {
		return nil, &apiError{404, "NoSuchKey", "The specified key does not exist."}
	}
	reply := httptest.NewRecorder()
	reply.Header().Set("ETag", o.etag())
	reply.Header().Set("Content-Type", cmp.Or(o.ContentType, "binary/octet-stream"))
	http.ServeContent(reply, c.http, "", o.Modified, bytes.NewReader(o.Body))
	switch reply.Code {
	case http.StatusRequestedRangeNotSatisfiable:
		return nil, &apiError{reply.Code, "InvalidRange", "The requested range is not satisfiable"}
	case http.StatusPreconditionFailed:
		return nil, preconditionFailed
	case http.StatusOK:
		sum := crc32.NewIEEE()
		_, _ = sum.Write(o.Body)
		c.header.Set("X-Amz-Checksum-Crc32", base64.StdEncoding.EncodeToString(sum.Sum(nil)))
	}
	maps.Copy(c.header, reply.Header())
	c.status, c.raw = reply.Code, append([]byte{}, reply.Body.Bytes()...)
	return doc{}, nil
}

func putObject(c *call, b *Bucket) (doc, *apiError) {
	old, h := b.objects[c.get("key")], c.http.Header
	if match := h.Get("If-Match"); h.Get("If-None-Match") == "*" && old != nil || match != "" && (old == nil || old.etag() != match) {
		return nil, preconditionFailed
	}
	o := &Object{Body: c.body, ContentType: h.Get("Content-Type"), Modified: time.Now()}
	b.objects[c.get("key")] = o
	c.header.Set("ETag", o.etag())
	return doc{}, nil
}

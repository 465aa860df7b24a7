package awsfake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

type protocol int

const (
	awsJSON protocol = iota
	restJSON
	query
	ec2Query
	restXML
)

// A service registers itself from its own file, under its SigV4 signing name.
type service struct {
	name     string
	protocol protocol
	global   bool               // answers in default regions that the account's list leaves out
	route    func(*call) string // REST only: names the operation and adds path parameters
	refusals refusals           // where they differ from the protocol's
	ops      operations
}

// Operations run with the fake locked.
type operations map[string]func(*call) (doc, *apiError)

var services = map[string]*service{}

func register(s service) { services[s.name] = &s }

// lookUpService guesses an unknown service's protocol, so that its client can read NotImplemented.
func lookUpService(name string, r *http.Request) *service {
	if s := services[name]; s != nil {
		return s
	}
	if strings.Contains(r.Header.Get("Content-Type"), "form-urlencoded") {
		return &service{name: name, protocol: query}
	}
	return &service{name: name}
}

// doc is a reply under its wire names. Nil values are left out.
type doc = map[string]any

type apiError struct {
	status        int
	code, message string
}

func badRequest(code, format string, args ...any) *apiError {
	return &apiError{http.StatusBadRequest, code, fmt.Sprintf(format, args...)}
}

// The status is 400, not 501, so that no client retries.
func notImplemented(what string) *apiError {
	return badRequest("NotImplemented", "awsfake does not implement %s", what)
}

type call struct {
	identity
	f          *Fake
	here       *Region
	service    *service
	region, op string
	http       *http.Request
	body       []byte
	params     url.Values // for every protocol, flattened as "Entries.1.Id"

	status int
	header http.Header
	raw    []byte // when not nil, the reply's body
}

func (c *call) name() string          { return c.service.name + ":" + c.op }
func (c *call) get(key string) string { return c.params.Get(key) }
func (c *call) is(key string) bool    { return c.get(key) == "true" }

func (c *call) decode() {
	c.params = c.http.URL.Query()
	target := c.http.Header.Get("X-Amz-Target")
	switch {
	case c.service.route != nil:
		c.op = c.service.route(c)
	case target != "":
		c.op = target[strings.LastIndex(target, ".")+1:]
		var input any
		if json.Unmarshal(c.body, &input) == nil {
			flatten(c.params, "", input)
		}
	default:
		c.params, _ = url.ParseQuery(string(c.body))
		c.op = c.get("Action")
	}
	c.op = cmp.Or(c.op, c.http.Method+" "+c.http.URL.Path)
}

func flatten(into url.Values, prefix string, value any) {
	switch v := value.(type) {
	case map[string]any:
		for key, item := range v {
			flatten(into, prefix+key+".", item)
		}
	case []any:
		for i, item := range v {
			flatten(into, prefix+strconv.Itoa(i+1)+".", item)
		}
	default:
		into.Set(strings.TrimSuffix(prefix, "."), fmt.Sprint(v))
	}
}

// entries gives "prefix.1", "prefix.2"… for as long as the entry has the field.
func (c *call) entries(prefix, field string) (keys []string) {
	for i := 1; ; i++ {
		key := prefix + "." + strconv.Itoa(i)
		if !c.params.Has(key + field) {
			return keys
		}
		keys = append(keys, key)
	}
}

func (c *call) list(prefix string) []string { return each(c.entries(prefix, ""), c.get) }

func (c *call) encode(result doc) []byte {
	if c.raw != nil {
		c.header.Set("Content-Length", strconv.Itoa(len(c.raw)))
		return c.raw
	}
	switch c.service.protocol {
	case query:
		return []byte(toXML(doc{c.op + "Response": doc{c.op + "Result": result}}, "member"))
	case ec2Query:
		return []byte(toXML(doc{c.op + "Response": result}, "item"))
	case restXML:
		return []byte(toXML(result, ""))
	default:
		c.header.Set("Content-Type", "application/json")
		out, err := json.Marshal(toJSON(result))
		if err != nil {
			panic(err)
		}
		return out
	}
}

func (c *call) encodeError(e *apiError) []byte {
	c.status = e.status
	detail := doc{"Error": doc{"Code": e.code, "Message": e.message}}
	switch c.service.protocol {
	case query:
		return []byte(toXML(doc{"ErrorResponse": detail}, ""))
	case ec2Query:
		return []byte(toXML(doc{"Response": doc{"Errors": detail}}, ""))
	case restXML:
		return []byte(toXML(detail, ""))
	default:
		c.header.Set("X-Amzn-Errortype", e.code)
		return c.encode(doc{"__type": e.code, "message": e.message})
	}
}

func toJSON(value any) any {
	switch v := value.(type) {
	case time.Time:
		return v.Unix()
	case []doc:
		return each(v, func(d doc) any { return toJSON(d) })
	case doc:
		out := doc{}
		for key, item := range v {
			if item != nil {
				out[key] = toJSON(item)
			}
		}
		return out
	}
	return value
}

// toXML wraps list items in member, or repeats the list's own name if member is empty.
func toXML(value any, member string) string {
	var out strings.Builder
	element := func(name string, v any) { fmt.Fprintf(&out, "<%s>%s</%[1]s>", name, toXML(v, member)) }
	switch v := value.(type) {
	case time.Time:
		return v.UTC().Format("2006-01-02T15:04:05.000Z")
	case []string:
		for _, item := range v {
			element(member, item)
		}
	case []doc:
		for _, item := range v {
			element(member, item)
		}
	case doc:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if items, ok := v[key].([]doc); ok && member == "" {
				for _, item := range items {
					element(key, item)
				}
			} else if v[key] != nil {
				element(key, v[key])
			}
		}
	default:
		return html.EscapeString(fmt.Sprint(v))
	}
	return out.String()
}

// paging names an operation's paging parameters. A usual size of 0 is everything at once.
type paging struct {
	limit, token, next string
	usual, most        int
}

func page[T any](c *call, p paging, key string, items []T) (doc, *apiError) {
	asked, _ := strconv.Atoi(c.get(p.limit))
	if p.most > 0 && asked > p.most {
		return nil, badRequest("ValidationException", "%s must be at most %d", p.limit, p.most)
	}
	start, err := strconv.Atoi(cmp.Or(c.get(p.token), "0"))
	if err != nil || start < 0 {
		return nil, badRequest("ValidationException", "%s is not valid", p.token)
	}
	size := cmp.Or(asked, p.usual, len(items))
	start = min(start, len(items))
	end := min(start+max(0, min(size, cmp.Or(c.f.PageSize, size))), len(items))
	return doc{key: items[start:end], p.next: when(end < len(items), strconv.Itoa(end))}, nil
}

func when(present bool, value any) any {
	if present {
		return value
	}
	return nil
}

// opt leaves a zero value out of a reply.
func opt(value any) any { return when(!reflect.ValueOf(value).IsZero(), value) }

func each[T, U any](items []T, convert func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func find[T any](items []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return nil
}

// among treats an empty list as no filter.
func among(wanted []string, value string) bool {
	return len(wanted) == 0 || slices.Contains(wanted, value)
}

// Tags are a resource's tags or labels.
type Tags = map[string]string

func tagList(tags Tags, key, value string) []doc {
	return each(slices.Sorted(maps.Keys(tags)), func(k string) doc { return doc{key: k, value: tags[k]} })
}

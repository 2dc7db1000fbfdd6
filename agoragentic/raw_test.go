package agoragentic_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/vectors"
)

// tryRaw makes a raw call to a server with the given catalog, and says whether the call reached it.
func tryRaw(t *testing.T, approve agoragentic.Approver, catalog string, req agoragentic.Request) (reached bool, err error) {
	c := clientOf(func(w http.ResponseWriter, r *http.Request) {
		reached = reached || r.URL.Path != "/api/catalog" || req.Path == r.URL.Path
		fmt.Fprintf(w, `{"endpoints":[%s]}`, catalog)
	}, agoragentic.Options{Approve: approve})
	_, err = c.Do(t.Context(), &req)
	return reached, err
}

func disguises(path string) []string {
	dir, last := path[:strings.LastIndex(path, "/")], path[strings.LastIndex(path, "/")+1:]
	return []string{
		strings.ToUpper(path), path + "/", "/" + path, path[1:], path + "?a=b", path + "#a", path + ";a", path + ".", path + " ", path + "\x00",
		path + "%20", dir + "//" + last, dir + "/./" + last, dir + "/x/../" + last, dir + "/x/%2e%2e/" + last, dir + "%2F" + last,
		dir + `\` + last, "/api/tools/echo/../../.." + path, fmt.Sprintf("%s/%%%x%s", dir, last[0], last[1:]),
		fmt.Sprintf("%s/%%25%x%s", dir, last[0], last[1:]), strings.Replace(path, "i", "İ", 1), "http://127.0.0.1" + path,
	}
}

func TestRouteVectors(t *testing.T) {
	var routes []struct {
		Method, Path string
		Effect       string `json:"side_effect"`
	}
	vectors.Load(t, "agoragentic/routes.json", &routes)
	for _, route := range routes {
		req := agoragentic.Request{Method: route.Method, Path: strings.ReplaceAll(route.Path, "{id}", "id-1")}
		// The catalog vouches for everything, and must not be able to open a guarded route.
		catalog := fmt.Sprintf(`{"method":%q,"path":%q,"spend_possible":false}`, route.Method, route.Path)
		unasked, _ := tryRaw(t, nil, catalog, req)
		approved, err := tryRaw(t, approveAll, catalog, req)
		switch route.Effect {
		case "none", "write":
			if !approved || route.Effect == "none" && !unasked {
				t.Errorf("%v is out of reach: %v", route, err)
			}
		case "publish", "deploy", "authority":
			if unasked || !approved && !strings.Contains(route.Path, "/billing/") {
				t.Errorf("%v: reached without approval: %v, and with it: %v", route, unasked, approved)
			}
		default:
			if unasked || approved || !errors.Is(err, agoragentic.ErrGuardedRoute) {
				t.Errorf("%v was not refused: %v", route, err)
			}
			for _, path := range disguises(req.Path) {
				if reached, err := tryRaw(t, approveAll, catalog, agoragentic.Request{Method: strings.ToLower(req.Method), Path: path}); reached || err == nil {
					t.Errorf("%s %q got through", req.Method, path)
				}
			}
		}
	}
}

func TestARawCallCannotSpendByAnotherMethodOrAnUnknownRoute(t *testing.T) {
	for _, req := range []agoragentic.Request{
		{Path: "/api/execute"}, {Path: "/api/invoke/a"}, {Method: "PUT", Path: "/api/execute"}, {Method: "POST", Path: "/api/stake"},
		{Path: "/api/quickstart", Query: url.Values{"_method": {"POST"}}}, {Method: "POST /api/execute", Path: "/api/tools/echo"},
		{Path: "/api/a2a", Body: struct{}{}},
	} {
		if reached, err := tryRaw(t, approveAll, "", req); reached || err == nil {
			t.Errorf("%+v got through", req)
		}
	}
	for _, path := range []string{"/api/commerce/purchase-sessions/7/execute", "/api/commerce/work-sessions/7/award", "/api/commerce/bridge/solana/intent"} {
		vouched := fmt.Sprintf(`{"method":"POST","path":%q,"spend_possible":false}`, path)
		if reached, _ := tryRaw(t, approveAll, vouched, agoragentic.Request{Method: "POST", Path: path}); reached {
			t.Errorf("%s got through", path)
		}
	}
	novel, entry := agoragentic.Request{Method: "POST", Path: "/api/novel/7"}, `{"method":"POST","path":"/api/novel/:id",`
	for catalog, want := range map[string]bool{
		``: false, `7`: false, entry + `"id":"a"}`: false, entry + `"spend_possible":true}`: false,
		entry + `"spend_possible":false,"paid_required":true}`: false, entry + `"spend_possible":false}`: true,
	} {
		approved, _ := tryRaw(t, approveAll, catalog, novel)
		if unasked, _ := tryRaw(t, nil, catalog, novel); unasked || approved != want {
			t.Errorf("with %s: reached without approval: %v, and with it: %v", catalog, unasked, approved)
		}
	}
}

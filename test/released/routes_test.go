//go:build linux

package released_test

import (
	"context"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"connectrpc.com/connect"
	"github.com/stretchr/testify/require"
	_ "google.golang.org/grpc/health/grpc_health_v1" // for its descriptor
	reflection "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/test/released"
)

const (
	root                     = "../.."
	routes released.Baseline = "testdata/routes.txt"
)

func TestReleasedRoutesStillAnswer(t *testing.T) {
	t.Parallel()
	server := rig.New(t).Server("corazones", "--pprof")
	server.Start()

	var offered []string
	for _, path := range pagePaths(t) {
		for port, addr := range map[string]string{"http": server.HTTP, "admin": server.Admin} {
			if mediaType := getPage(t, addr, path); mediaType != "" {
				offered = append(offered, fmt.Sprintf("%s GET %s %s", port, path, mediaType))
			}
		}
	}
	for _, service := range listServices(t, server.GRPC) {
		offered = append(offered, "grpc "+service)
		found, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service))
		require.NoError(t, err, "import the package of %s here", service)
		methods := found.(protoreflect.ServiceDescriptor).Methods()
		for i := range methods.Len() {
			path := fmt.Sprintf("/%s/%s", service, methods.Get(i).Name())
			if served := protocols(t, "http://"+server.HTTP+path, methods.Get(i).IsStreamingServer()); served != "" {
				offered = append(offered, "http POST "+path+served)
			}
		}
	}
	routes.Keep(t, offered)
}

// pagePaths returns the paths to try. A server does not list its pages, so make baseline finds the new ones
// in the source: the patterns that start with GET, and the browser client's files that have a fixed name.
func pagePaths(t *testing.T) (paths []string) {
	find := func(pattern, text string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			paths = append(paths, match[1])
		}
	}
	find(` GET (\S+)`, strings.Join(routes.Lines(t), "\n"))
	if *released.Updating {
		require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case path == "bin" || entry.Name() == "node_modules":
				return fs.SkipDir
			case strings.HasSuffix(path, ".go"):
				var source []byte
				source, err = os.ReadFile(filepath.Join(root, path))
				find(`"GET (/[\w./-]*)"`, string(source))
			case !strings.HasPrefix(entry.Name(), "app-"):
				find(`web/dist(/.+)`, path)
			}
			return err
		}))
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// getPage returns a page's media type, or nothing if there is no such page.
func getPage(t *testing.T, addr, path string) string {
	url := "http://" + addr + path
	if path == "/debug/pprof/profile" {
		url += "?seconds=1" // in place of 30
	}
	response, err := (&http.Client{Timeout: apptest.Patience}).Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return ""
	}
	mediaType, _, err := mime.ParseMediaType(response.Header.Get("Content-Type"))
	require.NoError(t, err, url)
	return mediaType
}

func listServices(t *testing.T, addr string) (names []string) {
	stream, err := reflection.NewServerReflectionClient(apptest.Dial(t, addr)).ServerReflectionInfo(t.Context())
	require.NoError(t, err)
	require.NoError(t, stream.Send(&reflection.ServerReflectionRequest{MessageRequest: &reflection.ServerReflectionRequest_ListServices{}}))
	response, err := stream.Recv()
	require.NoError(t, err)
	for _, service := range response.GetListServicesResponse().GetService() {
		names = append(names, service.GetName())
	}
	return names
}

// protocols lists those in which a method answers an empty request without a token, or refuses it as such.
func protocols(t *testing.T, url string, streams bool) (served string) {
	transport := &http.Transport{Protocols: new(http.Protocols)}
	transport.Protocols.SetUnencryptedHTTP2(true)
	defer transport.CloseIdleConnections()
	ctx, cancel := context.WithTimeout(t.Context(), apptest.Patience)
	defer cancel()
	for _, protocol := range []struct {
		name   string
		option connect.ClientOption
	}{
		{"connect+json", connect.WithProtoJSON()},
		{"connect+proto", connect.WithClientOptions()},
		{"grpc-web", connect.WithGRPCWeb()},
		{"grpc", connect.WithGRPC()},
	} {
		client := connect.NewClient[emptypb.Empty, emptypb.Empty](&http.Client{Transport: transport}, url, protocol.option)
		err := call(ctx, client, streams)
		if code := connect.CodeOf(err); err == nil || code == connect.CodeUnauthenticated || code == connect.CodeInvalidArgument {
			served += " " + protocol.name
		}
	}
	return served
}

// call returns the error that comes in place of the first response.
func call(ctx context.Context, client *connect.Client[emptypb.Empty, emptypb.Empty], streams bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	request := connect.NewRequest(&emptypb.Empty{})
	if !streams {
		_, err := client.CallUnary(ctx, request)
		return err
	}
	stream, err := client.CallServerStream(ctx, request)
	if err == nil && !stream.Receive() {
		err = stream.Err()
	}
	return err
}

package gateway

import (
	"bytes"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// frame is a message of any method in protobuf's binary form, which suits a local handler and a forwarding
// one alike.
type frame struct{ binary []byte }

// codec turns a method's messages into proto or json bodies and back.
type codec struct {
	name   string
	method protoreflect.MethodDescriptor
}

func describe(m rpc.Method) protoreflect.MethodDescriptor {
	method, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(m.Service + "." + m.Name))
	if err != nil {
		panic(err) // generated code registers every method's descriptor
	}
	return method.(protoreflect.MethodDescriptor)
}

func (c codec) Name() string { return c.name }

func (c codec) Marshal(v any) ([]byte, error) {
	f, ok := v.(*frame)
	if !ok { // the status of a gRPC-Web error
		return proto.Marshal(v.(proto.Message))
	}
	if c.name == "proto" {
		return f.binary, nil
	}
	response := dynamicpb.NewMessage(c.method.Output())
	if err := proto.Unmarshal(f.binary, response); err != nil {
		return nil, err
	}
	return protojson.Marshal(response)
}

// Unmarshal has nothing to do, since connect-go is shown only an empty request.
func (codec) Unmarshal([]byte, any) error { return nil }

func (c codec) decode(body []byte, request proto.Message) (err error) {
	if c.name == "json" {
		if body, err = c.fromJSON(body); err != nil {
			return err
		}
	}
	if proto.Unmarshal(body, request) != nil {
		return rpc.ErrMalformed
	}
	return nil
}

func (c codec) fromJSON(body []byte) ([]byte, error) {
	// Windows editors start a file with a byte-order mark, and a call with nothing to say needs no body.
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF"))); len(body) == 0 {
		return nil, nil
	}
	// Unknown fields are refused, since a misspelt house rule would otherwise be dropped in silence.
	request := dynamicpb.NewMessage(c.method.Input())
	if fault := protojson.Unmarshal(body, request); fault != nil {
		detail := strings.TrimSpace(strings.TrimPrefix(strings.ToValidUTF8(fault.Error(), "?"), "proto:"))
		return nil, refusal.BadRequest.New("The body is not a %s in JSON: %.200s.", c.method.Input().Name(), detail)
	}
	return proto.Marshal(request)
}

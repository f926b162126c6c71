package gateway

import (
	"bytes"
	"strings"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/corazones-online/corazones/internal/refusal"
	"github.com/corazones-online/corazones/internal/rpc"
)

// frame is a message of any method in protobuf's binary form, or the reason why a request has none.
// That form suits a local handler and a forwarding one alike.
type frame struct {
	binary  []byte
	refusal error
}

// exchange is an rpc.Exchange over HTTP.
type exchange struct {
	request *frame
	send    func(*frame) error
}

func (x exchange) Receive(request any) error {
	if x.request.refusal != nil {
		return x.request.refusal
	}
	if proto.Unmarshal(x.request.binary, request.(proto.Message)) != nil {
		return rpc.ErrMalformed
	}
	return nil
}

func (x exchange) Send(response any) error {
	binary, err := proto.Marshal(response.(proto.Message))
	if err != nil {
		return err
	}
	return x.send(&frame{binary: binary})
}

// codec turns a method's bodies into frames and back.
type codec struct {
	name   string
	method protoreflect.MethodDescriptor
}

func codecs(m rpc.Method) (options []connect.HandlerOption) {
	method, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(m.Service + "." + m.Name))
	if err != nil {
		panic(err) // generated code registers every method's descriptor
	}
	for _, name := range []string{"proto", "json", "json; charset=utf-8"} {
		options = append(options, connect.WithCodec(codec{name, method.(protoreflect.MethodDescriptor)}))
	}
	return options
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

func (c codec) Unmarshal(body []byte, v any) (err error) {
	f := v.(*frame)
	if len(body) > rpc.MaxRequest {
		f.refusal = rpc.ErrTooLarge
		return nil
	}
	if c.name == "proto" {
		f.binary = bytes.Clone(body)
		return nil
	}
	// Windows editors start a file with a byte-order mark, and a call with nothing to say needs no body.
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF"))); len(body) == 0 {
		return nil
	}
	// Unknown fields are refused, since a misspelt house rule would otherwise be dropped in silence.
	request := dynamicpb.NewMessage(c.method.Input())
	if fault := protojson.Unmarshal(body, request); fault != nil {
		detail := strings.TrimSpace(strings.TrimPrefix(strings.ToValidUTF8(fault.Error(), "?"), "proto:"))
		f.refusal = refusal.BadRequest.New("The body is not a %s in JSON: %.200s.", c.method.Input().Name(), detail)
	} else {
		f.binary, err = proto.Marshal(request)
	}
	return err
}

// Command reference is the protoc plugin that writes docs/reference.md from the public protos' comments.
package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/pluginpb"
)

const preamble = `<!-- Generated from proto/ by make generate. DO NOT EDIT. -->

# API reference

Every public call, message and field. [The API](api.md) shows how to use them, and [Errors](errors.md)
lists the refusals. In JSON, field names are in lowerCamelCase, enums are their names, bytes are base64, a
Timestamp is RFC 3339 text and a Duration is text such as "30s".
`

// packages are the public ones, in the order in which a client meets them.
var packages = []protoreflect.FullName{
	"corazones.account.v1", "corazones.lobby.v1", "corazones.table.v1", "corazones.rating.v1",
	"corazones.club.v1", "corazones.tournament.v1", "corazones.game.v1", "corazones.socket.v1",
}

func main() {
	protogen.Options{}.Run(func(plugin *protogen.Plugin) error {
		plugin.SupportedFeatures = uint64(pluginpb.CodeGeneratorResponse_FEATURE_PROTO3_OPTIONAL)
		files := slices.DeleteFunc(slices.Clone(plugin.Files), func(f *protogen.File) bool {
			return !strings.Contains(string(f.GoImportPath), "/pkg/api/")
		})
		// A package that is missing from the list comes first, and is not left out.
		slices.SortStableFunc(files, func(a, b *protogen.File) int {
			return slices.Index(packages, a.Desc.Package()) - slices.Index(packages, b.Desc.Package())
		})
		// A package's first file, which the others import, describes it.
		firsts := slices.CompactFunc(slices.Clone(files), func(a, b *protogen.File) bool { return a.Desc.Package() == b.Desc.Package() })
		p := page{plugin.NewGeneratedFile("reference.md", "")}
		p.P(preamble)
		p.P("| package | about |\n|---|---|")
		for _, f := range firsts {
			p.row(fmt.Sprintf("[%s](#%s)", f.Desc.Package(), anchor(string(f.Desc.Package()))), about(f))
		}
		for _, f := range files {
			if slices.Contains(firsts, f) {
				p.P("\n## ", f.Desc.Package())
			}
			p.file(f)
		}
		return nil
	})
}

type page struct{ *protogen.GeneratedFile }

func (p page) file(f *protogen.File) {
	for _, service := range f.Services {
		p.section(service.Desc, service.Comments, "call", "request", "response", "description")
		for _, m := range service.Methods {
			response := link(m.Output.Desc)
			if m.Desc.IsStreamingServer() {
				response = "stream of " + response
			}
			p.row(code(m.Desc.Name()), link(m.Input.Desc), response, prose(m.Comments.Leading))
		}
	}
	p.types(f.Messages, f.Enums)
}

func (p page) types(messages []*protogen.Message, enums []*protogen.Enum) {
	for _, m := range messages {
		if len(m.Fields) == 0 {
			p.section(m.Desc, m.Comments)
		} else {
			p.section(m.Desc, m.Comments, "field", "type", "description")
		}
		for _, field := range m.Fields {
			p.row(code(field.Desc.Name()), typeOf(field.Desc), prose(field.Comments.Leading))
		}
		p.types(m.Messages, m.Enums)
	}
	for _, enum := range enums {
		p.section(enum.Desc, enum.Comments, "value", "number", "description")
		for _, value := range enum.Values {
			p.row(code(value.Desc.Name()), fmt.Sprint(value.Desc.Number()), prose(value.Comments.Leading))
		}
	}
}

// section starts the entry of a service or a type, and its table if it has columns.
func (p page) section(d protoreflect.Descriptor, comments protogen.CommentSet, columns ...string) {
	p.P("\n### ", title(d), "\n\n", prose(comments.Leading))
	if len(columns) > 0 {
		p.P()
		p.row(columns...)
		p.P(strings.Repeat("|---", len(columns)), "|")
	}
}

func (p page) row(cells ...string) { p.P("| ", strings.Join(cells, " | "), " |") }

func typeOf(field protoreflect.FieldDescriptor) string {
	name := field.Kind().String()
	if d := cmp.Or[protoreflect.Descriptor](field.Message(), field.Enum()); d != nil {
		name = link(d)
	}
	switch oneof := field.ContainingOneof(); {
	case field.IsList() || field.IsMap():
		return "list of " + name
	case oneof != nil && !oneof.IsSynthetic():
		return name + ", one of " + code(oneof.Name())
	}
	return name
}

func link(d protoreflect.Descriptor) string {
	if d.ParentFile().Package() == "google.protobuf" {
		return string(d.Name())
	}
	return fmt.Sprintf("[%s](#%s)", d.Name(), anchor(title(d)))
}

// title keeps the package, because a name such as Heartbeat is in more than one.
func title(d protoreflect.Descriptor) string {
	return strings.TrimPrefix(string(d.FullName()), "corazones.")
}

// anchor is the id that GitHub gives a heading.
func anchor(heading string) string { return strings.ToLower(strings.ReplaceAll(heading, ".", "")) }

func code(name protoreflect.Name) string { return "`" + string(name) + "`" }

// about returns the comment on a file's package statement.
func about(f *protogen.File) string {
	const packageField = 2 // of FileDescriptorProto
	return prose(protogen.Comments(f.Desc.SourceLocations().ByPath(protoreflect.SourcePath{packageField}).LeadingComments))
}

var escaper = strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, `"_"`, `"\_"`)

func prose(comment protogen.Comments) string {
	return escaper.Replace(strings.Join(strings.Fields(string(comment)), " "))
}

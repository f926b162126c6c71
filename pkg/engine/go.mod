module github.com/corazones-online/corazones/pkg/engine

go 1.26

module github.com/corazones-online/corazones

go 1.26.0

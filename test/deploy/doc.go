// Package deploy tests what an operator is given: the files in deploy/ and the steps in the docs.
//
// Most of its tests need programs besides Go, and so the build tag deploy. make deploy-test runs them,
// and .ci/deploy installs the programs.
package deploy

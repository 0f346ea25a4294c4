//go:build !linux

package cmd

func preferHugePages() {}

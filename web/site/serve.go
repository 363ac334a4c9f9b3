package site

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"syscall"
	"time"
)

// Listen opens addr, with a remedy in the error if the port is taken.
func Listen(ctx context.Context, addr string) (net.Listener, error) {
	const windowsAddrInUse = syscall.Errno(10048)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddrInUse) {
		return nil, fmt.Errorf("%s is already in use; stop what is using it, or let -addr 127.0.0.1:0 pick a free port", addr)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q (-addr takes host:port): %w", addr, err)
	}
	return listener, nil
}

// URL returns an address at which a browser on this machine reaches listener.
func URL(listener net.Listener) string {
	if addr, ok := listener.Addr().(*net.TCPAddr); ok && addr.IP.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d/", addr.Port)
	}
	return "http://" + listener.Addr().String() + "/"
}

// Serve answers requests until ctx ends, then gives those under way a moment
// to finish.
func Serve(ctx context.Context, listener net.Listener, files Files) error {
	server := &http.Server{Handler: Handler(files), ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

package dbtest

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// daemon is a product that runs as a server.
type daemon interface {
	// account is the user that the server runs as when root starts it.
	account() string
	// commands gives the command that makes the data folder, and the one that serves it.
	commands(s *Server) (initialize, serve []string, err error)
	ping(s *Server) error
	// quitSignal ends the server at once, leaving nothing behind outside its folder.
	quitSignal() syscall.Signal
}

const (
	// launchAttempts allows for a port that another process took first, or that a killed one still holds.
	launchAttempts = 5
	launchTimeout  = 2 * time.Minute
)

func (s *Server) dataDir() string { return filepath.Join(s.dir, "data") }

func (s *Server) install(d daemon) error {
	initialize, _, err := d.commands(s)
	if err != nil {
		return err
	}
	cmd, err := s.command(d, initialize)
	if err != nil {
		return err
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", initialize[0], err, output)
	}
	return s.launch(d, freePort)
}

// command prepares a program to run in the server's folder. Servers refuse to run as root.
func (s *Server) command(d daemon, argv []string) (*exec.Cmd, error) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "TMPDIR="+s.dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if os.Geteuid() != 0 {
		return cmd, nil
	}
	account, err := user.Lookup(d.account())
	if err != nil {
		return nil, err
	}
	uid, uidErr := strconv.Atoi(account.Uid)
	gid, gidErr := strconv.Atoi(account.Gid)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return nil, err
	}
	cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return cmd, os.Chown(s.dir, uid, gid)
}

func (s *Server) launch(d daemon, choosePort func() (int, error)) error {
	logPath := filepath.Join(s.dir, "log")
	for attempt := range launchAttempts {
		time.Sleep(time.Duration(attempt) * 300 * time.Millisecond)
		port, err := choosePort()
		if err != nil {
			return err
		}
		// A restart must not write the port, which tests may be reading.
		if port != s.port {
			s.port = port
		}
		if s.process, err = s.spawn(d, logPath); err != nil {
			return err
		}
		if s.awaitReady(d) {
			return nil
		}
		s.process.stop()
		s.process = nil
	}
	log, err := os.ReadFile(logPath)
	return errors.Join(fmt.Errorf("the server did not start:\n%s", log), err)
}

func (s *Server) awaitReady(d daemon) bool {
	deadline := time.After(launchTimeout)
	for d.ping(s) != nil {
		select {
		case <-s.process.exited:
			return false
		case <-deadline:
			return false
		case <-time.After(25 * time.Millisecond):
		}
	}
	return true
}

func freePort() (int, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return 0, err
	}
	return int(netip.MustParseAddrPort(listener.Addr().String()).Port()), listener.Close()
}

// process is a running server and its watchdog.
type process struct {
	server, watchdog *exec.Cmd
	// leash is the watchdog's input, which the system closes when this process dies.
	leash  io.Closer
	quit   syscall.Signal
	exited chan struct{}
}

const watchdogScript = `read line; kill -"$1" "$2"; sleep 1; rm -rf "$3"`

func (s *Server) spawn(d daemon, logPath string) (*process, error) {
	_, serve, err := d.commands(s)
	if err != nil {
		return nil, err
	}
	p := &process{quit: d.quitSignal(), exited: make(chan struct{})}
	if p.server, err = s.command(d, append(serve, s.settings...)); err != nil {
		return nil, err
	}
	log, err := os.Create(logPath)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p.server.Stdout, p.server.Stderr = log, log
	if err := p.server.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.server.Wait() // It only ever ends by a signal or a failure that its log explains.
		close(p.exited)
	}()
	p.watchdog = exec.Command("sh", "-c", watchdogScript, "watchdog", strconv.Itoa(int(p.quit)), strconv.Itoa(p.server.Process.Pid), s.dir)
	// In a group of its own it outlives a Ctrl-C.
	p.watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if p.leash, err = p.watchdog.StdinPipe(); err == nil {
		err = p.watchdog.Start()
	}
	if err != nil {
		return nil, errors.Join(err, p.server.Process.Signal(p.quit))
	}
	return p, nil
}

func (p *process) stop() { p.end(p.quit) }

// kill also kills the server's children, since PostgreSQL's would carry on with their statements.
func (p *process) kill() {
	if p.server.Process.Signal(syscall.SIGSTOP) == nil {
		for _, child := range childrenOf(p.server.Process.Pid) {
			_ = syscall.Kill(child, syscall.SIGKILL)
		}
	}
	p.end(syscall.SIGKILL)
}

// end ignores errors, which only say that a process has ended already.
func (p *process) end(signal syscall.Signal) {
	_ = p.watchdog.Process.Kill()
	_ = p.watchdog.Wait()
	_ = p.server.Process.Signal(signal)
	<-p.exited
}

func childrenOf(parent int) []int {
	var children []int
	paths, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, path := range paths {
		status, err := os.ReadFile(path)
		if err != nil || !strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", parent)) {
			continue
		}
		if pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path))); err == nil {
			children = append(children, pid)
		}
	}
	return children
}

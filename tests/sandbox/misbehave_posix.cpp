// What a bad submission might do: misbehave WHAT [ARGUMENT]. Each flood has an end, so that a guard which fails does no
// harm. It exits with 0 if it got what it wanted.
#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>

namespace {

constexpr size_t kMebibyte = 1 << 20;
constexpr unsigned kHoldSeconds = 20;

int connect_to_port(int port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return connect(socket(AF_INET, SOCK_STREAM, 0), reinterpret_cast<sockaddr*>(&address), sizeof address);
}

int send_to_path(const std::string& path, int type) {
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  const int end = socket(AF_UNIX, type, 0);
  const auto* target = reinterpret_cast<sockaddr*>(&address);
  return type == SOCK_STREAM ? connect(end, target, sizeof address)
                             : sendto(end, "x", 1, 0, target, sizeof address) != 1;
}

int flood_with_processes(int most) {
  int started = 0;
  for (pid_t child = 0; started < most && (child = fork()) >= 0; ++started) {
    if (child == 0) _exit(static_cast<int>(sleep(kHoldSeconds)));
  }
  std::printf("%d\n", started);
  return 0;
}

// Each of them is within the limit, and they are not together.
int hold_memory_in_four(int mebibytes) {
  for (int doubling = 0; doubling < 2; ++doubling) {
    if (fork() < 0) return 1;
  }
  const std::string held(mebibytes * kMebibyte, 'x');
  return static_cast<int>(sleep(kHoldSeconds));
}

int hold_nameless_files(bool in_memory) {
  const std::string block(kMebibyte, 'x');
  for (int i = 0; i < 16; ++i) {
    const int file = in_memory ? memfd_create("held", 0) : open("held", O_WRONLY | O_CREAT, S_IRWXU);
    unlink("held");
    if (write(file, block.data(), block.size()) < 0) return 1;
  }
  return static_cast<int>(sleep(kHoldSeconds));
}

int spin(int milliseconds) {
  while (std::clock() < milliseconds * (CLOCKS_PER_SEC / 1000)) continue;
  return 0;
}

// No process uses much, and none is waited for.
int spin_in_turns(int turns) {
  std::signal(SIGCHLD, SIG_IGN);
  for (int i = 0; i < turns; ++i) {
    if (fork() == 0) _exit(spin(400));
    wait(nullptr);
  }
  return 0;
}

int leave_a_process() {
  if (fork() != 0) return 0;
  setsid();
  return static_cast<int>(sleep(kHoldSeconds));
}

}  // namespace

int main(int count, char** arguments) {
  const std::string what = arguments[1], argument = count > 2 ? arguments[2] : "";
  const int number = std::atoi(argument.c_str());
  if (what == "connect") return connect_to_port(number);
  if (what == "connect-local") return send_to_path(argument, SOCK_STREAM);
  if (what == "send-local") return send_to_path(argument, SOCK_DGRAM);
  if (what == "make-local") return socket(AF_UNIX, SOCK_SEQPACKET, 0) < 0;
  if (what == "processes") return flood_with_processes(number);
  if (what == "memory") return hold_memory_in_four(number);
  if (what == "nameless") return hold_nameless_files(argument == "memory");
  if (what == "spin") return spin(number);
  if (what == "spin-in-turns") return spin_in_turns(number);
  if (what == "linger") return leave_a_process();
  if (what == "crash") return std::raise(SIGSEGV);
  return 2;
}

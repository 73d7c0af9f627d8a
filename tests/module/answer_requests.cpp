// Answers the page's requests with today's sources, compiled natively, for module_test.mjs to compare with the
// committed WebAssembly module. A zero byte ends each request on standard input, and each answer on standard output.
#include <iostream>
#include <string>

#include "web/session/requests.hpp"

int main() {
  feelsim::web::Requests requests;
  for (std::string request; std::getline(std::cin, request, '\0');) std::cout << requests.answer(request) << '\0';
}

cmake_minimum_required(VERSION 3.13)
project(Game C)
find_package(Hawser 0.1 REQUIRED)

add_executable(shared game.c)
target_link_libraries(shared Hawser::hawser Hawser::client)
add_executable(static game.c)
target_link_libraries(static Hawser::hawser_static Hawser::client_static)

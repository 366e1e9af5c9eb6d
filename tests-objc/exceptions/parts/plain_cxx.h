// Frames of plain C++, which the C++ library's own personality routine unwinds.
#ifdef __cplusplus
extern "C" {
#endif

// Throws a std::runtime_error, which marks the trail with "destroyed" when it goes.
void throw_cxx(void);
int cxx_exceptions_in_flight(void);

// Each runs body inside one kind of frame, and marks the trail with what the frame saw.
void in_destructor(void (*body)(void));      // "unwinding", if an exception is in flight
void in_cxx_catch(void (*body)(void));       // "exception", "int", "pointer" or "other"
void in_cxx_rethrow_all(void (*body)(void)); // "throw"
// Runs `handler` inside a catch-all around `body`.
void while_cxx_handling(void (*body)(void), void (*handler)(void));

#ifdef __cplusplus
}
#endif

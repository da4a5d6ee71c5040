// Mesa unloads a driver that we refuse. What that driver's globals held would then count as leaked,
// with no name by which to suppress it.
extern "C" int dlclose(void* /*handle*/) { return 0; }

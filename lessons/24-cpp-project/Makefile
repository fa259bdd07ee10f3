# Builds libsmooth.so with nvcc, and its caller with the C++ compiler alone.
#   make              for this machine's GPU
#   make EMULATOR=1   for the emulator; `make clean` comes between the two

# [flags]
NVCC ?= nvcc
NVCCFLAGS = -std=c++17 -O2 -ccbin $(CXX) -Xcompiler -fPIC,-fvisibility=hidden
CXXFLAGS = -std=c++17 -O2

ifdef EMULATOR
NVCCFLAGS += -arch=sm_80 -cudart shared
# The library's CUDA calls are left open until the program starts, when the emulator answers them.
LINKFLAGS = -Wl,--allow-shlib-undefined
else
NVCCFLAGS += -arch=native
endif
# [/flags]

# [rules]
caller: main.cpp smooth.h libsmooth.so
	$(CXX) $(CXXFLAGS) main.cpp -L. -lsmooth -Wl,-rpath,'$$ORIGIN' $(LINKFLAGS) -o $@

libsmooth.so: smooth.cu smooth.h
	$(NVCC) $(NVCCFLAGS) -shared smooth.cu -o $@
# [/rules]

.PHONY: clean
clean:
	rm -f caller libsmooth.so

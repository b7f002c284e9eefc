# Installs the C library: make install PREFIX=$HOME/.local
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
BUILT := $(CARGO_TARGET_DIR)/release

# The 0 in the shared library's name rises only if a release breaks compiled callers.
ifeq ($(shell uname),Darwin)
SHARED := libroyalur.dylib
SONAME := libroyalur.0.dylib
SONAME_FLAG := -install_name,@rpath/$(SONAME)
else
SHARED := libroyalur.so
SONAME := libroyalur.so.0
SONAME_FLAG := -soname,$(SONAME)
endif

.PHONY: library install

library:
	$(CARGO) rustc --locked --release -p ur-ffi -- -C link-arg=-Wl,$(SONAME_FLAG)

install: library
	install -d "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(LIBDIR)/pkgconfig"
	install -m 644 include/*.h "$(DESTDIR)$(PREFIX)/include"
	install -m 644 "$(BUILT)/libroyalur.a" "$(DESTDIR)$(LIBDIR)"
	install -m 755 "$(BUILT)/$(SHARED)" "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/$(SHARED)"
	printf '%s\n' \
		"includedir=$$(cd "$(DESTDIR)$(PREFIX)/include" && pwd | sed 's|^$(DESTDIR)||; s/ /\\ /g')" \
		"libdir=$$(cd "$(DESTDIR)$(LIBDIR)" && pwd | sed 's|^$(DESTDIR)||; s/ /\\ /g')" \
		'' \
		'Name: royalur' \
		'Description: An engine for the Royal Game of Ur' \
		'Version: $(VERSION)' \
		'Cflags: -I$${includedir}' \
		'Libs: -L$${libdir} -lroyalur' \
		'Libs.private: -lpthread -ldl -lm' \
		> "$(DESTDIR)$(LIBDIR)/pkgconfig/royalur.pc"

#!/bin/sh
# Puts Godot 4 at BUILD/godot4/godot. Usage: install-godot4.sh BUILD
# Debian 12 has only Godot 3, so the packages of a later suite are unpacked with their own C library, and not installed.
set -eu
mkdir -p "$1/godot4"
cd "$1/godot4"
# The X and OpenGL libraries are for `record`, which needs a window.
packages='godot libgl1 libglx-mesa0 libgl1-mesa-dri libxcursor1 libxinerama1 libxi6 libxrandr2 libxkbcommon0'
[ ! -x godot ] || [ "$(cat packages.txt 2>/dev/null)" != "$packages" ] || exit 0
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
mkdir -p state/lists/partial cache/archives/partial
touch state/status
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >sources.list
cat >apt.conf <<END
Dir::Etc::SourceList "$PWD/sources.list";
Dir::Etc::SourceParts "-";
Dir::State "$PWD/state";
Dir::State::status "$PWD/state/status";
Dir::Cache "$PWD/cache";
APT::Sandbox::User "$(id -un)";
END
apt-get -qq -c apt.conf update
apt-get -qq -c apt.conf install --download-only --no-install-recommends $packages
find cache -name '*.deb' -exec dpkg-deb --extract {} files \;
rm -r state cache
loader=$(find "$PWD/files/usr/lib" -type f -name 'ld-linux*.so.*' | head -n 1)
cat >godot.new <<END
#!/bin/sh
exec "$loader" --library-path "${loader%/*}:${loader%/*}/pulseaudio" "$PWD/files/usr/bin/godot" "\$@"
END
chmod +x godot.new
./godot.new --headless --version
mv godot.new godot
echo "$packages" >packages.txt

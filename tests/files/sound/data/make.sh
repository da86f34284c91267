#!/bin/sh
# Makes the files in this folder from the synthesizer's tune, with other programs' encoders and decoders.
#
#     cargo test --test files sound::write_the_source -- --ignored --nocapture
#     tests/files/sound/data/make.sh target/tmp/source.wav
set -eu
source=$(realpath "$1")
cd "$(dirname "$0")"
ffmpeg() { command ffmpeg -v error -y "$@"; }
exact="-bitexact -map_metadata -1"

# These two are long enough to be decoded as they play.
oggenc --quiet --serial 1 --quality=-1 --comment LOOPSTART=96000 --comment LOOPLENGTH=144000 --output long.ogg "$source"
lame --quiet --abr 48 --resample 48 "$source" long.mp3

sox "$source" --no-dither --rate 44100 stereo.wav trim 0 0.15
sox "$source" --no-dither --rate 22050 --channels 1 mono.wav trim 0 0.15
for name in stereo mono; do
    oggenc --quiet --serial 1 --quality 2 --output $name.ogg $name.wav
    lame --quiet -V 5 $name.wav $name.mp3
    oggdec --quiet --output $name.ogg.wav $name.ogg
    ffmpeg -i $name.mp3 $exact $name.mp3.wav
done

# The encodings that are exact need only the CRC-32 of what sox decodes them to.
: >crcs.txt
for encoding in ms-adpcm ima-adpcm a-law mu-law; do
    for name in stereo mono; do
        sox $name.wav --no-dither --rate 8000 --encoding $encoding $name-$encoding.wav
        sox $name-$encoding.wav --no-dither --type s16 --endian little - trim 0 1200s |
            python3 -c "import sys, zlib; print(f'{zlib.crc32(sys.stdin.buffer.read()):08x} $name-$encoding.wav')" >>crcs.txt
    done
done
rm stereo.wav mono.wav

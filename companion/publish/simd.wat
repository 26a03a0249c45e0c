;; The reader's inner loops, with SIMD, which neither OpenCV.js nor Pyodide's NumPy has.
;; Every place and length is in bytes. web/simd.js loads this.
(module
  (memory (export "memory") 1)

  ;; Adds max(floor, bias + weights * window) to each output pixel of a layer.
  ;;
  ;; From $places to $end, each pixel has two addresses: its window's and its own. They come in
  ;; fours. A window has $rows of $length, $line apart. For every 8 channels of an output pixel,
  ;; $weights has 8 biases and then 8 weights for each value in the window.
  ;; Four pixels (a to d) by 8 channels are as many sums as x86 has registers for.
  (func (export "convolve")
    (param $places i32) (param $end i32) (param $rows i32) (param $length i32) (param $line i32)
    (param $weights i32) (param $pixel_size i32) (param $floor f32)
    (local $channel i32) (local $weight i32) (local $row i32) (local $at i32) (local $row_end i32)
    (local $a i32) (local $b i32) (local $c i32) (local $d i32)
    (local $a0 v128) (local $b0 v128) (local $c0 v128) (local $d0 v128)
    (local $a1 v128) (local $b1 v128) (local $c1 v128) (local $d1 v128)
    (local $w0 v128) (local $w1 v128) (local $value v128)
    (loop $pixels
      (local.set $a (i32.load offset=0 (local.get $places)))
      (local.set $b (i32.load offset=8 (local.get $places)))
      (local.set $c (i32.load offset=16 (local.get $places)))
      (local.set $d (i32.load offset=24 (local.get $places)))
      (local.set $weight (local.get $weights))
      (local.set $channel (i32.const 0))
      (loop $channels
        (local.set $a0 (local.tee $b0 (local.tee $c0 (local.tee $d0
          (v128.load (local.get $weight))))))
        (local.set $a1 (local.tee $b1 (local.tee $c1 (local.tee $d1
          (v128.load offset=16 (local.get $weight))))))
        (local.set $weight (i32.add (local.get $weight) (i32.const 32)))
        (local.set $row (i32.const 0))
        (loop $window
          (local.set $at (i32.mul (local.get $row) (local.get $line)))
          (local.set $row_end (i32.add (local.get $at) (local.get $length)))
          (loop $values
            (local.set $w0 (v128.load (local.get $weight)))
            (local.set $w1 (v128.load offset=16 (local.get $weight)))
            (local.set $value (v128.load32_splat (i32.add (local.get $a) (local.get $at))))
            (local.set $a0 (f32x4.add (local.get $a0) (f32x4.mul (local.get $value) (local.get $w0))))
            (local.set $a1 (f32x4.add (local.get $a1) (f32x4.mul (local.get $value) (local.get $w1))))
            (local.set $value (v128.load32_splat (i32.add (local.get $b) (local.get $at))))
            (local.set $b0 (f32x4.add (local.get $b0) (f32x4.mul (local.get $value) (local.get $w0))))
            (local.set $b1 (f32x4.add (local.get $b1) (f32x4.mul (local.get $value) (local.get $w1))))
            (local.set $value (v128.load32_splat (i32.add (local.get $c) (local.get $at))))
            (local.set $c0 (f32x4.add (local.get $c0) (f32x4.mul (local.get $value) (local.get $w0))))
            (local.set $c1 (f32x4.add (local.get $c1) (f32x4.mul (local.get $value) (local.get $w1))))
            (local.set $value (v128.load32_splat (i32.add (local.get $d) (local.get $at))))
            (local.set $d0 (f32x4.add (local.get $d0) (f32x4.mul (local.get $value) (local.get $w0))))
            (local.set $d1 (f32x4.add (local.get $d1) (f32x4.mul (local.get $value) (local.get $w1))))
            (local.set $weight (i32.add (local.get $weight) (i32.const 32)))
            (local.set $at (i32.add (local.get $at) (i32.const 4)))
            (br_if $values (i32.lt_u (local.get $at) (local.get $row_end))))
          (local.set $row (i32.add (local.get $row) (i32.const 1)))
          (br_if $window (i32.lt_u (local.get $row) (local.get $rows))))
        (local.set $value (f32x4.splat (local.get $floor)))
        (local.set $at (i32.add (i32.load offset=4 (local.get $places)) (local.get $channel)))
        (v128.store (local.get $at) (f32x4.add (v128.load (local.get $at))
          (f32x4.pmax (local.get $a0) (local.get $value))))
        (v128.store offset=16 (local.get $at) (f32x4.add (v128.load offset=16 (local.get $at))
          (f32x4.pmax (local.get $a1) (local.get $value))))
        (local.set $at (i32.add (i32.load offset=12 (local.get $places)) (local.get $channel)))
        (v128.store (local.get $at) (f32x4.add (v128.load (local.get $at))
          (f32x4.pmax (local.get $b0) (local.get $value))))
        (v128.store offset=16 (local.get $at) (f32x4.add (v128.load offset=16 (local.get $at))
          (f32x4.pmax (local.get $b1) (local.get $value))))
        (local.set $at (i32.add (i32.load offset=20 (local.get $places)) (local.get $channel)))
        (v128.store (local.get $at) (f32x4.add (v128.load (local.get $at))
          (f32x4.pmax (local.get $c0) (local.get $value))))
        (v128.store offset=16 (local.get $at) (f32x4.add (v128.load offset=16 (local.get $at))
          (f32x4.pmax (local.get $c1) (local.get $value))))
        (local.set $at (i32.add (i32.load offset=28 (local.get $places)) (local.get $channel)))
        (v128.store (local.get $at) (f32x4.add (v128.load (local.get $at))
          (f32x4.pmax (local.get $d0) (local.get $value))))
        (v128.store offset=16 (local.get $at) (f32x4.add (v128.load offset=16 (local.get $at))
          (f32x4.pmax (local.get $d1) (local.get $value))))
        (local.set $channel (i32.add (local.get $channel) (i32.const 32)))
        (br_if $channels (i32.lt_u (local.get $channel) (local.get $pixel_size))))
      (local.set $places (i32.add (local.get $places) (i32.const 32)))
      (br_if $pixels (i32.lt_u (local.get $places) (local.get $end)))))

  ;; The rest work in place, 16 bytes at a time, so they may run up to 15 bytes past $end.

  ;; RGBA becomes BGR.
  (func (export "pack") (param $at i32) (param $end i32) (local $to i32)
    (local.set $to (local.get $at))
    (loop $next
      (v128.store (local.get $to) (i8x16.swizzle (v128.load (local.get $at))
        (v128.const i8x16 2 1 0 6 5 4 10 9 8 14 13 12 0 0 0 0)))
      (local.set $to (i32.add (local.get $to) (i32.const 12)))
      (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end)))))

  ;; The row from $at to $end and the one after it become one row of half the width.
  (func (export "halve") (param $at i32) (param $end i32)
    (local $to i32) (local $line i32) (local $pairs v128) (local $means v128)
    (local.set $to (local.get $at))
    (local.set $line (i32.sub (local.get $end) (local.get $at)))
    (local.set $pairs (v128.const i8x16 0 3 1 4 2 5 6 9 7 10 8 11 0 0 0 0))
    (loop $next
      (local.set $means (i16x8.shr_u
        (i16x8.add (i16x8.splat (i32.const 2)) (i16x8.add
          (i16x8.extadd_pairwise_i8x16_u (i8x16.swizzle (v128.load (local.get $at)) (local.get $pairs)))
          (i16x8.extadd_pairwise_i8x16_u
            (i8x16.swizzle (v128.load (i32.add (local.get $at) (local.get $line))) (local.get $pairs)))))
        (i32.const 2)))
      (v128.store64_lane 0 (local.get $to) (i8x16.narrow_i16x8_u (local.get $means) (local.get $means)))
      (local.set $to (i32.add (local.get $to) (i32.const 6)))
      (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 12))) (local.get $end)))))

  ;; Each byte becomes the larger of itself and the one $offset further on.
  (func (export "larger") (param $at i32) (param $end i32) (param $offset i32)
    (loop $next
      (v128.store (local.get $at)
        (i8x16.max_u (v128.load (local.get $at)) (v128.load (i32.add (local.get $at) (local.get $offset)))))
      (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end)))))

  ;; Each byte becomes the smaller of itself and the one $offset further on.
  (func (export "smaller") (param $at i32) (param $end i32) (param $offset i32)
    (loop $next
      (v128.store (local.get $at)
        (i8x16.min_u (v128.load (local.get $at)) (v128.load (i32.add (local.get $at) (local.get $offset)))))
      (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end)))))

  ;; Each byte becomes itself less the one $offset further on.
  (func (export "less") (param $at i32) (param $end i32) (param $offset i32)
    (loop $next
      (v128.store (local.get $at)
        (i8x16.sub (v128.load (local.get $at)) (v128.load (i32.add (local.get $at) (local.get $offset)))))
      (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))))

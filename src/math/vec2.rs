//! A two-component vector with component-wise operators.

use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub};

/// A position, size or direction. Operators apply to each component, with a vector or a scalar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vec2<T> {
    /// The horizontal component.
    pub x: T,
    /// The vertical component.
    pub y: T,
}

impl<T: Copy> Vec2<T> {
    /// The vector `(x, y)`.
    #[inline]
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }

    /// The vector `(value, value)`.
    #[inline]
    pub const fn splat(value: T) -> Self {
        Self::new(value, value)
    }

    /// `[x, y]`.
    #[inline]
    pub const fn to_array(self) -> [T; 2] {
        [self.x, self.y]
    }

    /// The vector `(y, x)`.
    #[inline]
    #[must_use]
    pub const fn yx(self) -> Self {
        Self::new(self.y, self.x)
    }

    /// Applies `function` to each component.
    #[inline]
    pub fn map<U>(self, mut function: impl FnMut(T) -> U) -> Vec2<U> {
        Vec2 { x: function(self.x), y: function(self.y) }
    }

    /// Applies `function` to corresponding components of `self` and `other`.
    #[inline]
    pub fn zip_with<U, V>(self, other: Vec2<U>, mut function: impl FnMut(T, U) -> V) -> Vec2<V> {
        Vec2 { x: function(self.x, other.x), y: function(self.y, other.y) }
    }

    /// Takes each component from `if_true` where `mask` is set, and from `if_false` elsewhere.
    #[inline]
    pub fn select(mask: Vec2<bool>, if_true: Self, if_false: Self) -> Self {
        Self::new(
            if mask.x { if_true.x } else { if_false.x },
            if mask.y { if_true.y } else { if_false.y },
        )
    }

    /// Whether `predicate` holds for both components.
    #[inline]
    pub fn all(self, mut predicate: impl FnMut(T) -> bool) -> bool {
        predicate(self.x) && predicate(self.y)
    }

    /// Converts each component as the `as` operator does.
    #[inline]
    pub fn cast<U>(self) -> Vec2<U>
    where
        T: Cast<U>,
    {
        self.map(T::cast)
    }
}

/// Comparisons that hold only if they hold for both components.
impl<T: PartialOrd> Vec2<T> {
    /// `self < other` for both components.
    #[inline]
    pub fn all_lt(self, other: Self) -> bool {
        (self.x < other.x) & (self.y < other.y)
    }

    /// `self <= other` for both components.
    #[inline]
    pub fn all_le(self, other: Self) -> bool {
        (self.x <= other.x) & (self.y <= other.y)
    }
}

impl<T> From<[T; 2]> for Vec2<T> {
    #[inline]
    fn from([x, y]: [T; 2]) -> Self {
        Self { x, y }
    }
}

impl<T> From<Vec2<T>> for [T; 2] {
    #[inline]
    fn from(Vec2 { x, y }: Vec2<T>) -> Self {
        [x, y]
    }
}

impl<T> Index<usize> for Vec2<T> {
    type Output = T;

    #[inline]
    fn index(&self, axis: usize) -> &T {
        [&self.x, &self.y][axis]
    }
}

impl<T> IndexMut<usize> for Vec2<T> {
    #[inline]
    fn index_mut(&mut self, axis: usize) -> &mut T {
        [&mut self.x, &mut self.y][axis]
    }
}

impl<T: Copy + Neg<Output = T>> Neg for Vec2<T> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self.map(T::neg)
    }
}

impl<T: Copy + Add<Output = T>> AddAssign for Vec2<T> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

macro_rules! impl_operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl<T: Copy + $operator<Output = T>> $operator for Vec2<T> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip_with(other, T::$method)
            }
        }

        impl<T: Copy + $operator<Output = T>> $operator<T> for Vec2<T> {
            type Output = Self;

            #[inline]
            fn $method(self, scalar: T) -> Self {
                self.zip_with(Self::splat(scalar), T::$method)
            }
        }
    )*};
}

impl_operators!(Add::add, Sub::sub, Mul::mul, Div::div);

/// The `as` operator between numeric types.
pub trait Cast<U> {
    /// `self as U`.
    fn cast(self) -> U;
}

macro_rules! impl_numeric {
    ($($scalar:ty),*) => {$(
        impl_numeric!(@cast $scalar => f32, f64, i32, i64, u32, usize);

        impl Vec2<$scalar> {
            /// The component-wise minimum.
            #[inline]
            #[must_use]
            pub fn min(self, other: Self) -> Self {
                self.zip_with(other, <$scalar>::min)
            }

            /// The component-wise maximum.
            #[inline]
            #[must_use]
            pub fn max(self, other: Self) -> Self {
                self.zip_with(other, <$scalar>::max)
            }
        }
    )*};
    (@cast $source:ty => $($target:ty),*) => {$(
        impl Cast<$target> for $source {
            #[inline]
            fn cast(self) -> $target {
                self as $target
            }
        }
    )*};
}

impl_numeric!(f32, f64, i32, i64, u32, usize);

macro_rules! impl_float {
    ($($scalar:ty),*) => {$(
        impl Vec2<$scalar> {
            /// The zero vector.
            pub const ZERO: Self = Self::splat(0.0);

            /// The unit vector at `angle` radians from the x axis. Zero skips the trigonometry.
            #[inline]
            pub fn from_angle(angle: $scalar) -> Self {
                let (sin, cos) = if angle == 0.0 { (0.0, 1.0) } else { angle.sin_cos() };
                Self::new(cos, sin)
            }

            /// `self` rotated by the angle of the unit vector `direction`.
            #[inline]
            #[must_use]
            pub fn rotate(self, direction: Self) -> Self {
                direction * self.x + direction.perp() * self.y
            }

            /// `self` rotated by a quarter turn, from the x axis towards the y axis.
            #[inline]
            #[must_use]
            pub fn perp(self) -> Self {
                Self::new(-self.y, self.x)
            }

            /// The dot product.
            #[inline]
            pub fn dot(self, other: Self) -> $scalar {
                self.x * other.x + self.y * other.y
            }

            /// The Euclidean length.
            #[inline]
            pub fn length(self) -> $scalar {
                self.dot(self).sqrt()
            }

            /// The component-wise absolute value.
            #[inline]
            #[must_use]
            pub fn abs(self) -> Self {
                self.map(<$scalar>::abs)
            }

            /// Rounds each component down.
            #[inline]
            #[must_use]
            pub fn floor(self) -> Self {
                self.map(<$scalar>::floor)
            }

            /// Rounds each component up.
            #[inline]
            #[must_use]
            pub fn ceil(self) -> Self {
                self.map(<$scalar>::ceil)
            }

            /// Whether neither component is NaN or infinite.
            #[inline]
            pub fn is_finite(self) -> bool {
                self.x.is_finite() & self.y.is_finite()
            }
        }
    )*};
}

impl_float!(f32, f64);

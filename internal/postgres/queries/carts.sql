-- name: Cart :many
SELECT * FROM carts WHERE term_id = @term_id AND user_id = @user_id;

-- A first save has no row to lock, and the user's own may be locked for the whole of a long import.
-- name: LockCartOwner :one
SELECT role FROM users, pg_advisory_xact_lock(hashtextextended('cart of ' || @user_id::text, 0)) WHERE user_id = @user_id;

-- name: SaveCart :one
INSERT INTO carts (term_id, user_id, items, course_ids, enter_draw) VALUES (@term_id, @user_id, @items, @course_ids, @enter_draw)
ON CONFLICT (term_id, user_id) DO UPDATE SET items = excluded.items, course_ids = excluded.course_ids, enter_draw = excluded.enter_draw,
    updated_at = now(), revision = excluded.revision
RETURNING *;

-- name: EnteredCarts :many
SELECT user_id, items FROM carts WHERE term_id = @term_id AND enter_draw AND items <> '[]';

-- name: CountCarts :one
SELECT count(*) AS saved, count(*) FILTER (WHERE enter_draw) AS entered FROM carts WHERE term_id = @term_id AND items <> '[]';

-- name: Demand :many
WITH wished AS (
    SELECT named.course_id, count(*) AS students FROM carts k, unnest(k.course_ids) AS named (course_id) WHERE k.term_id = @term_id GROUP BY 1
), refused AS (
    SELECT r.course_id, count(DISTINCT r.user_id) AS students FROM receipts r JOIN courses rc USING (course_id)
    WHERE rc.term_id = @term_id AND r.code = ANY(@no_seat::text[])
      AND NOT EXISTS (SELECT FROM enrollments e WHERE e.course_id = r.course_id AND e.user_id = r.user_id AND e.status = 'CONFIRMED')
    GROUP BY 1
)
SELECT c.course_id, c.course_name, c.code, c.total_capacity AS capacity, c.enrolled, c.waitlisted AS waiting,
    coalesce(wished.students, 0)::bigint AS in_carts, coalesce(refused.students, 0)::bigint AS turned_away
FROM courses c LEFT JOIN wished ON wished.course_id = c.course_id COLLATE "C" LEFT JOIN refused ON refused.course_id = c.course_id
WHERE c.term_id = @term_id AND c.is_active
ORDER BY coalesce(refused.students, 0) DESC, c.waitlisted DESC, coalesce(wished.students, 0) DESC, c.course_id;
